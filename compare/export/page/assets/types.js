// The shapes that Go packs into the page. A member that is empty may be absent.

/**
 * @typedef {[text: string, look: string]} Span The look is a list of classes.
 * @typedef {Span[]} Words
 * @typedef {{mark?: Words, text: Words, detail?: Words}} Note
 * @typedef {{head?: Words[], rows: Words[][]}} Table
 * @typedef {{title?: string, table?: Table, notes?: Note[]}} Section
 * @typedef {{text: Words, label?: string, selection?: string}} Link
 * @typedef {{share: string, percent: string, level: number}} Score
 * @typedef {Score & {name: string, version?: string, facts: Link[]}} Scorecard
 * @typedef {{ruling: Words, whose?: string, note?: string, link?: string, isWebLink?: boolean, by: string}} Ruled
 * @typedef {{key: string, title: string, steps: number[]}} FixtureSelection
 * @typedef {{labels: string[], what?: string, since?: Words}} Aspect
 * @typedef {{glyph: Words, review?: Words, marks: Words[], aspects: Aspect[]}} RowShape
 * @typedef {{implementation: string, gain: Words, passing: number[], captions: string[]}} Trend
 * @typedef {{date: string, implementation: string, name: string, changes: Link, unfixed?: Link, blame?: Words}} Run
 * @typedef {{above?: Section[], head?: Words[], rows: SheetRow[], leftOut?: string}} Sheet
 * @typedef {{implementations: string, lines: Words[]}} Log
 * @typedef {{name: string, flagged?: boolean, page?: Section[], sheets?: Sheet[], logs?: Log[]}} Chapter
 */

/**
 * @typedef {object} Group
 * @property {Words} title
 * @property {string} selection
 * @property {string} size
 * @property {Score[]} scores
 * @property {Words} [faults]
 * @property {number[]} ranks
 * @property {Group[]} [groups]
 * @property {boolean} [isOpen]
 */

/**
 * @typedef {object} Cause
 * @property {string} id
 * @property {Words} headline
 * @property {string} rule
 * @property {string} example
 * @property {Words} [regressed]
 * @property {Note[]} [why]
 * @property {Note[]} [since]
 * @property {Ruled[]} [rulings]
 * @property {string} [undecided]
 * @property {Link} fixtures
 * @property {Link[]} [parts]
 */

/**
 * @typedef {object} SheetRow
 * @property {number} [depth]
 * @property {Words} label
 * @property {Words[]} [cells]
 * @property {number[]} [differing]
 * @property {SheetRow[]} [folded]
 * @property {Section[]} [explanation]
 */

/**
 * @typedef {object} Dossier
 * @property {string} [title]
 * @property {Words[]} labels
 * @property {Note[]} [reasons]
 * @property {Ruled[]} [rulings]
 * @property {Chapter[]} chapters
 * @property {string[]} [causes]
 * @property {string} command
 */

/**
 * @typedef {object} FixtureList
 * @property {string[]} ids
 * @property {string[]} titles
 * @property {number[]} rows
 * @property {RowShape[]} shapes
 * @property {number[]} dossiers
 * @property {number} dossiersPerBox
 * @property {string[]} heads
 * @property {string[]} labels
 */

/**
 * @typedef {object} Contents
 * @property {string[]} implementations
 * @property {Scorecard[]} scorecards
 * @property {Link[]} totals
 * @property {string} [baseline]
 * @property {Link[]} [changes]
 * @property {Note[]} [findings]
 * @property {{name: string, groups: Group[]}[]} matrices
 * @property {string[]} orders
 * @property {FixtureList} fixtures
 * @property {FixtureSelection[]} selections
 * @property {Cause[]} causes
 * @property {Trend[]} trends
 * @property {Run[]} runs
 * @property {(Ruled & {fixtures: Link})[]} decisions
 * @property {Words} [progress]
 * @property {Section[]} [coverage]
 * @property {Section[]} run
 * @property {Section[]} legend
 * @property {string[]} leftOut
 */
