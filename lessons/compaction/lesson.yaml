format: 1
title: "Compaction: a log that tidies itself"
summary: The cleaner removes records that a later one has replaced. The log shrinks, and the table stays the same.
topology: Prices.java
topics:
  prices: {config: {cleanup.policy: compact}}
  changes: {}
view: state
panels:
  - {log: prices}
  - {store: prices}
intro: >-
  A table needs only the latest record of each key, so a **compacted** topic may throw the others away. Watch which ones
  Kafka's log cleaner really removes.
steps:
  - send: {topic: prices, key: jam, value: €5}
    say: Jam's price will never change. However old this record gets, the table needs it.
    expect: {changes: [{key: jam, value: €5}]}
  - send: {topic: prices, key: tea, value: €3}
    say: A log is kept in files called **segments**. New records go to the last one, the *active* segment.
    expect: {changes: [{key: tea, value: €3}]}
  - send: {topic: prices, key: tea, value: €4}
    say: The first price of tea is now **stale**. No table needs it, but a write only appends, so it stays in the log.
    light: {topic: prices, key: tea}
    expect: {changes: [{key: tea, value: €4}]}
  - send: {topic: prices, key: rice, value: €2}
    say: Four records for three rows, and all still in one segment.
    expect: {changes: [{key: rice, value: €2}]}
  - compact: prices
    ask:
      question: The cleaner runs. Tea has two records, both in the active segment. What is removed?
      choices:
        - {text: The stale price of tea, why: "It is stale, but the cleaner never touches the active segment."}
        - {text: Nothing, why: "Only closed segments are cleaned, and there is none yet."}
      answer: 2
    say: A compacted topic does not mean one record for each key. The newest part of the log is left as it was written.
    light: {topic: prices, value: €3, note: still here}
    expect: {changes: []}
  - roll: prices
    say: >-
      A broker closes, or **rolls**, a segment once it is big enough or old enough. We do it now, which opens offsets 0
      to 3 to the cleaner.
  - send: {topic: prices, key: rice, value: €1}
    say: "This record starts the new active segment. Two records are stale now: tea at offset 1, and rice at offset 3."
    light: [{topic: prices, value: €3}, {topic: prices, value: €2}]
    expect: {changes: [{key: rice, value: €1}]}
    expect-rows: {prices: [{key: jam, value: €5}, {key: rice, value: €1}, {key: tea, value: €4}]}
  - compact: prices
    ask:
      question: Both stale records, tea → €3 and rice → €2, are in the closed segment. Which does the cleaner remove?
      choices:
        - {text: Both, why: "Rice's newer record is in the active segment, which the cleaner does not even read."}
        - {text: Neither, why: "Tea's newer record is in the closed segment, where the cleaner sees it."}
        - {text: Only tea → €3, why: The cleaner removes a price only when it finds a later record of its key in a closed segment.}
      answer: 3
    say: >-
      Rice's €2 stays, since the cleaner does not read the active segment, where its €1 is. Offset 1 is now a gap:
      compaction never renumbers.
    light: [{topic: prices, value: €3}, {topic: prices, value: €2}]
    expect: {changes: []}
    expect-rows: {prices: [{key: jam, value: €5}, {key: rice, value: €1}, {key: tea, value: €4}]}
  - reset: all
    ask:
      question: We throw the table away and rebuild it from the compacted log. What do we get?
      choices:
        - {text: The same three rows, why: Only a record that would have been overwritten is missing.}
        - {text: A table with no tea, why: Tea's latest record is still there. Only its earlier one went.}
        - {text: Rice at €2, why: "The stale price is replayed, but €1 comes after it and overwrites it."}
      answer: 1
    say: Four records give the same table that five did. A compacted log has lost some history, but none of the present.
    light: {store: prices, note: the same rows}
    expect: {changes: [{key: jam, value: €5}, {key: tea, value: €4}, {key: rice, value: €2}, {key: rice, value: €1}]}
    expect-rows: {prices: [{key: jam, value: €5}, {key: rice, value: €1}, {key: tea, value: €4}]}
try:
  do: Roll `prices` and compact it once more, with the buttons on its log. Which record goes this time?
  until: [{topic: prices, key: rice, count: 1}]
  then: Rice at €2. Its newer record is in a closed segment now, where the cleaner sees it.
rule: Compaction keeps at least the latest record of each key, and changes no offset. A replay gives the same table.
