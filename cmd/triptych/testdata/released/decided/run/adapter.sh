echo '{"format":"triptych.adapter/1","implementation":{"id":"'"$1"'"},"profiles":["p"]}'
while read -r request; do
	id=${request#*'"fixtureID":"'}
	id=${id%%'"'*}
	reply='{"fixtureID":"'"$id"'","observation":{"executionState":"completed"'
	case $1:$id in
	rust:crash) echo "${PANIC:-panic: no such scope}" >&2; exit 2 ;;
	rust:leak) echo "$reply"'},"diagnostics":["coldStart","'"${LEAK:-key MADE-UP-SECRET}"'"]}' ;;
	rust:mismatch) echo "$reply"',"outcome":"rejected"}}' ;;
	*) echo "$reply"'}}' ;;
	esac
done
