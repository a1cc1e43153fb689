format: 1
title: A crash between two commits
summary: The changelog can be written before the offset is committed. A crash between the two counts records twice.
topology: Votes.java
topics:
  votes: {}
view: state
variants:
  - {name: Exactly once, config: {processing.guarantee: exactly_once_v2}}
intro: >-
  Three people vote for tea, and the application counts them. The blue line in `votes` is its **committed offset**: how
  far it has told Kafka that it has come.
steps:
  - send: {topic: votes, key: tea, value: ann}
    say: Ann's vote is counted, and the count is in the changelog. The blue line has not moved.
    light: {topic: votes, value: ann}
    expect-rows: {tally: [{key: tea, value: 1}]}
  - commit: all
    say: A **commit** moves the line past Ann's vote. By default Kafka Streams commits every 30 seconds.
    light: {topic: votes, value: ann, note: done for good}
  - send: {topic: votes, key: tea, value: bob}
    say: Bob's vote is counted too. With no record cache, the changelog has the 2 at once.
    light: {topic: duality-tally-changelog, value: 2}
  - send: {topic: votes, key: tea, value: chen}
    say: Three votes, and the changelog says 3. The next commit is still some seconds away.
    light: {topic: duality-tally-changelog, value: 3, note: three votes}
    expect-rows: {tally: [{key: tea, value: 3}]}
  - crash: {instance: 1, returns: false}
    say: >-
      The process is killed, and its store, in memory, is gone. What is left is in Kafka: the votes with their blue line, and the
      changelog.
  - restart: {instance: 1}
    ask:
      question: The instance starts again. What will tea's count be?
      choices:
        - {text: "1", why: "That was the count at the commit, but the changelog has gone on since."}
        - {text: "3", why: That would need the blue line to be after chen's vote.}
        - {text: "5", why: The changelog is two votes ahead of the blue line.}
      answer: 3
    say: >-
      The store is restored to 3, and then bob's and chen's votes are read again. No vote is lost, but some count twice.
      This is **at least once**, Kafka's default.
    light:
      - {store: tally, key: tea, note: five from three votes}
      - {topic: duality-tally-changelog, value: 5, note: "4 and 5: counted again"}
      - {topic: duality-tally-changelog, value: 4}
    expect-rows: {tally: [{key: tea, value: 5}]}
  - restart: {instance: 1}
    ask:
      question: Now the instance is stopped cleanly, and started again. What will the count be?
      choices:
        - {text: "5", why: A clean stop commits first.}
        - {text: "7", why: "That would take another crash, since a clean stop commits first."}
      answer: 1
    say: The blue line has moved to the end, so nothing is repeated. Nothing corrects the count either.
    light: {store: tally, key: tea}
    expect-rows: {tally: [{key: tea, value: 5}]}
try:
  do: >-
    Send a vote for `jam`, and crash the instance from its **···** button, so that it restarts. What will jam's count
    be?
  until: [{store: tally, key: jam, value: 2}]
  then: One vote is counted as two. Commit before the crash, and it stays one.
rule: After a crash, all that follows the committed offset is processed again, on top of whatever had reached the changelog.
