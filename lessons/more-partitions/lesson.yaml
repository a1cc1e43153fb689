format: 1
title: More partitions
summary: A topic grows, and its records stay where they are. Kafka refuses the old changelog, and a key ends up in two tasks.
topology: Votes.java
topics:
  votes: {}
view: dataflow
panels: [{log: duality-tally-changelog}]
intro: The votes have one partition, so there is one task, and a changelog with one partition. Traffic grows.
steps:
  - send: {topic: votes, key: cake, value: ann}
    say: With one partition, every key goes to it.
  - send: {topic: votes, key: cake, value: bob}
    say: Cake has two votes.
    light: {store: tally, key: cake}
  - add-partitions: {topic: votes, to: 2}
    ask:
      question: Someone gives `votes` a second partition. What does the application do?
      choices:
        - {text: It goes on with two tasks, why: Topics that it made itself do not grow with its input.}
        - {text: It moves half of the rows, why: Kafka never moves records or rows to another partition.}
        - {text: It stops, why: Two tasks need a changelog with two partitions.}
      answer: 3
    say: >-
      The second task needs a second partition of the changelog. Kafka Streams will not add it, since state and input
      would no longer match, so it stops.
    light: {topic: duality-tally-changelog, note: "needs 2 partitions, has 1"}
    expect-failure: "invalid partitions: expected: 2; actual: 1"
  - reset: all
    say: >-
      Kafka's message advises a reset. With the local state cleaned up too, the next start makes a changelog with two
      partitions, and reads the votes again. They are still in partition 0.
    light: {topic: votes, key: cake}
    expect-rows: {tally: [{key: cake, value: 2}]}
  - send: {topic: votes, key: cake, value: chen}
    ask:
      question: Chen votes for cake too. Is that vote sure to reach the row that has cake's 2?
      choices:
        - text: "Yes, it has the same key"
          why: A key keeps its partition only while the number of partitions stays the same.
        - {text: "No", why: "The partition is now hash % 2, which for cake is 1."}
      answer: 2
    say: The new task has never seen cake. One key now has two rows, and neither is right.
    light: {store: tally, key: cake, note: cake has 3 votes}
    expect-rows: {tally: [{key: cake, value: 2}, {key: cake, value: 1}]}
try:
  do: Send one more vote for `cake`. Which of its rows changes?
  until: [{topic: votes, key: cake, at-least: 4}]
  then: Only the one in partition 1. The other stays as it is, since no new vote for cake reaches that task.
rule: >-
  With more partitions, a key's new records may go elsewhere, while its old records and rows stay. Start with enough, or
  copy the records by key into a new topic and reset.
