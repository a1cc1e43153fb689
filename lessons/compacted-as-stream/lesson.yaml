format: 1
title: Reading a compacted topic as a stream
summary: After compaction a replay gives the same table, but neither all the events nor only the latest ones.
topology: Moves.java
topics:
  homes: {config: {cleanup.policy: compact}}
view: state
panels:
  - {log: homes}
  - {store: city, title: "city, read as a table"}
  - {store: addresses, title: "addresses, counted as a stream"}
variants:
  - {name: Not compacted, topics: {homes: {}}}
intro: >-
  This compacted topic is read both ways. As a table it gives each person's city. As a stream it counts how many
  addresses they have had.
steps:
  - send: {topic: homes, key: alice, value: Oslo}
    say: One record is both an update and an event. It sets alice's city, and it is counted.
    expect-rows: {city: [{key: alice, value: Oslo}], addresses: [{key: alice, value: 1}]}
  - send: {topic: homes, key: alice, value: Rome}
    say: "To the table, Oslo no longer matters. To the count it does: it is one of her two addresses."
  - send: {topic: homes, key: alice, value: Lima}
    say: An application that keeps up reads each record as it comes, well before the cleaner gets to it.
  - roll: homes
    say: The segment with her first three addresses is closed, so the cleaner may now compact it.
  - send: {topic: homes, key: alice, value: Cairo}
    say: Four addresses, and she lives in Cairo. Both readings are right.
    expect-rows: {city: [{key: alice, value: Cairo}], addresses: [{key: alice, value: 4}]}
  - compact: homes
    ask:
      question: The cleaner removes Oslo and Rome from the log. What happens to the count of 4?
      choices:
        - {text: It stays at 4, why: The count is in a store. Removing records that were already read sends nothing.}
        - {text: It falls to 2, why: Compaction is not a stream of deletes. A reader that keeps up never notices it.}
      answer: 1
    say: Nothing changes downstream. So counting a compacted topic can look right for months.
    light: {store: addresses, key: alice, note: unchanged}
    expect-rows: {addresses: [{key: alice, value: 4}]}
  - reset: all
    ask:
      question: >-
        The application is **reset**: its stores are wiped, and it reads the topic again from its start. What comes back
        the same?
      choices:
        - {text: The city and the count, why: Two of her four records no longer exist to be counted.}
        - {text: Only the city, why: "Her latest record is still there, but a stream counts whatever it finds."}
        - {text: Neither, why: "Stale Lima is replayed, but Cairo comes after it."}
      answer: 2
    say: Only Lima and Cairo are left to count. So the count depends on when the cleaner ran.
    light: {store: addresses, key: alice}
    expect-rows: {addresses: [{key: alice, value: 2}], city: [{key: alice, value: Cairo}]}
  - say: The table still says Cairo. It was always going to overwrite the records that the cleaner took.
    light: [{store: city, key: alice, note: still right}, {store: addresses, key: alice, note: "wrong: should be 4"}]
try:
  do: Roll and compact `homes`, then reset again, under **Application**. What is alice's count now, and where does she live?
  until: [{store: addresses, key: alice, value: 1}]
  then: One address, and still Cairo. The count has changed again, with no new record.
rule: Compaction keeps the table, not the events. If every record counts, do not compact the topic.
