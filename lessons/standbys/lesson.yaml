format: 1
title: Standbys
summary: A standby is a second table that follows the same changelog, so a failover has little or nothing to restore.
topology: Votes.java
instances: 2
config: {num.standby.replicas: 1}
topics:
  votes: {}
view: state
variants:
  - {name: One standby, config: {num.standby.replicas: 1}}
  - {name: No standby, config: {num.standby.replicas: 0}}
intro: >-
  One task and two instances. With `num.standby.replicas` at 1, the second instance keeps a **standby**: a copy of the
  task's store.
steps:
  - send: {topic: votes, key: tea, value: ann}
    ask:
      question: Ann votes, and instance 1 counts her vote. How does the standby get the new row?
      choices:
        - {text: It counts the vote too, why: "A standby reads no input, and runs none of your operators."}
        - {text: Instance 1 sends it over, why: Instances never send each other state.}
        - {text: From the changelog, why: It reads that topic all the time.}
      answer: 3
    say: >-
      It is the duality once more: a table made from a stream of changes.
    light: {topic: duality-tally-changelog, key: tea}
  - send: {topic: votes, key: jam, value: bob}
    say: >-
      `count` runs once, on instance 1. The standby only copies the result.
  - send: {topic: votes, key: tea, value: chen}
    say: Both tables have the same rows. On a cluster the standby may lag a little.
  - commit: all
    compare: No standby
    say: The second run has no standby, so its instance 2 is idle. Both commit, so that the crash to come repeats no vote.
  - crash: {instance: 1, returns: false}
    ask:
      question: Instance 1 dies for good. With the standby, how many changelog records must instance 2 read before it goes on?
      choices:
        - {text: "0", why: It has read them all as a standby.}
        - {text: "2", why: "Two rows are needed, but it has them already."}
        - {text: "3", why: That is what an instance with no standby must do.}
      answer: 1
    say: >-
      Without a standby, the task waits for the whole changelog: three records here, and perhaps millions in production.
    light: [{store: tally, note: nothing to read}, {store: tally, note: reads all 3, compared: true}]
    expect-rows: {tally: [{key: tea, value: 2}, {key: jam, value: 1}]}
try:
  do: Send a vote for `jam`. Which instance counts it, and from what number?
  until: [{store: tally, key: jam, value: 2}]
  then: "Instance 2 goes on from 1, where the dead one left off."
rule: A standby costs a second copy of the state, and saves most of the restore after a crash.
