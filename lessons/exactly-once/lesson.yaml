format: 1
title: Exactly once
summary: The same crash in a transaction. Output, changelog and offset count together, or not at all.
topology: Votes.java
config: {processing.guarantee: exactly_once_v2, commit.interval.ms: 30000, producer.transaction.timeout.ms: 60000}
topics:
  votes: {}
  results: {value: long}
view: state
panels: [{log: votes}, {store: tally}, {log: duality-tally-changelog}]
variants:
  - {name: At least once, config: {processing.guarantee: at_least_once}}
intro: >-
  The same votes and the same crash, but with `processing.guarantee` set to `exactly_once_v2`. All that is written
  between two commits is now one **transaction**.
steps:
  - send: {topic: votes, key: tea, value: ann}
    say: >-
      The 1 is in the changelog at once, but it is marked **open**: its transaction has not ended.
    light: {topic: duality-tally-changelog, value: 1}
  - commit: all
    say: >-
      The commit writes a **marker**, which takes an offset of its own, and moves the blue line in the same transaction.
      Kafka would do this every 100 ms; the lesson has slowed it down.
  - send: {topic: votes, key: tea, value: bob}
    say: Bob's vote opens the next transaction.
  - send: {topic: votes, key: tea, value: chen}
    say: The 2 and the 3 are open, and their votes are uncommitted.
    light: [{topic: duality-tally-changelog, value: 2}, {topic: duality-tally-changelog, value: 3}]
  - crash: {instance: 1, returns: false}
    ask:
      question: >-
        The process is killed, at the very point where it went wrong last time. What becomes of the open 2 and 3?
      choices:
        - {text: They are deleted, why: Nothing is taken out of a log to undo it.}
        - {text: "They stay, marked as aborted", why: An abort marker after them says that they do not count.}
        - {text: They are committed, why: "Then they would not fit the blue line, as last time."}
      answer: 2
    say: On a cluster the **abort** can take a while. At the latest, it comes once the transaction has timed out.
  - restart: {instance: 1}
    ask:
      question: The instance starts again, and reads bob's and chen's votes again. What will tea's count be?
      choices:
        - {text: "3", why: The restore skips what is aborted.}
        - {text: "5", why: "That needs the first 2 and 3, and the restore skips them."}
      answer: 1
    say: The store is rebuilt to 1, which fits the blue line. The two votes are processed twice, but count once.
    light:
      - {store: tally, key: tea, note: three from three votes}
      - {topic: duality-tally-changelog, value: 1, note: restored}
    expect-rows: {tally: [{key: tea, value: 3}]}
    expect: {results: [{key: tea, value: 2}, {key: tea, value: 3}]}
  - view: flow
    panels: [{log: votes}, {read-uncommitted: results}, {read-committed: results}, {log: results}]
    say: >-
      The counts also go to `results`, in the same transactions. Two consumers read that topic, and their
      `isolation.level` decides what each is given.
    light: {topic: results}
  - commit: all
    ask:
      question: Now the open transaction commits. What does the `read_committed` consumer get?
      choices:
        - {text: "2 and 3", why: It skips the aborted records.}
        - {text: "2, 3, 2 and 3", why: That is what `read_uncommitted` has had.}
        - {text: Only 3, why: A transaction merges nothing.}
      answer: 1
    say: >-
      The other consumer has had 2 and 3 twice: once aborted, and once committed. A plain Java consumer has
      `read_uncommitted` unless you set it.
try:
  do: >-
    Send a vote for `jam`, and crash the instance from the **Application** menu, so that it restarts. Which consumer
    sees jam twice?
  until: [{topic: results, key: jam, at-least: 2}]
  then: Only `read_uncommitted`. Jam's 1 is written twice, and the first is aborted.
rule: >-
  A crash still repeats work, but what the first try wrote to Kafka is aborted. Anything else that your code did, such
  as sending a mail, is done twice.
