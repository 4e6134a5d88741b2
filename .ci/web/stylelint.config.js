export default {
  extends: "stylelint-config-recommended",
  rules: {
    // It compares selectors by their last part alone, so it sets the links of one view against those of another.
    "no-descending-specificity": null,
  },
};
