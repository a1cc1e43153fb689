format: 1
title: "Quiz: the log and the state"
summary: Three questions on a topology that you have not seen, which keeps the scores of a game.
topology: Scores.java
config: {statestore.cache.max.bytes: 10485760}
topics:
  points: {value: long}
view: state
panels:
  - {log: duality-scores-changelog}
  - {cache: scores}
  - {store: scores}
intro: >-
  A new topology adds up each player's points, with the record cache on. Its store is in memory. Through
  `withLoggingEnabled`, the changelog is set to `compact,delete`, with a day of retention.
steps:
  - send: {topic: points, key: alice, value: 5, at: 2026-03-02 10:00}
    say: Alice scores 5.
    expect: {duality-scores-changelog: []}
  - send: {topic: points, key: alice, value: 2, at: 2026-03-02 10:00:05}
    say: She scores 2 more.
    expect: {duality-scores-changelog: []}
  - commit: all
    ask:
      question: The application commits. What does the changelog get?
      choices:
        - {text: "5, then 2", why: "A changelog holds the store's values, and not the input."}
        - {text: "5, then 7", why: That is what it would get with no cache.}
        - {text: Only 7, why: The cache stands in front of the changelog too.}
      answer: 3
    say: Store and changelog never hear of the 5.
    light: {topic: duality-scores-changelog, key: alice}
    expect: {duality-scores-changelog: [{key: alice, value: 7}]}
  - roll: duality-scores-changelog
    say: Alice stops playing, and the segment with her score is closed.
  - wait: 2d
    say: Two days pass.
  - send: {topic: points, key: bob, value: 4, at: 2026-03-04 10:05}
    say: Bob scores 4.
  - commit: all
    say: His score reaches the store and the changelog.
    expect-rows: {scores: [{key: alice, value: 7}, {key: bob, value: 4}]}
  - compact: duality-scores-changelog
    ask:
      question: The cleaner and retention run. Alice's only changelog record is two days old. Where is her score afterwards?
      choices:
        - {text: In changelog and store, why: "`compact` alone keeps a key's latest record. `delete` does not look at keys."}
        - {text: "In the store, not the changelog", why: "Retention removes the old segment, and tells no store."}
        - {text: Nowhere, why: The running store does not read its changelog. It only writes to it.}
      answer: 2
    say: All looks well, but the store now has a row that its changelog lacks.
    light: {store: scores, key: alice, note: no longer in the changelog}
    expect-rows: {scores: [{key: alice, value: 7}, {key: bob, value: 4}]}
  - restart: {instance: 1, disk: kept}
    ask:
      question: The instance restarts cleanly. `points` still has all three records. Who has a score afterwards?
      choices:
        - {text: Both, why: "A restart rebuilds this store from its changelog, and does not read `points` again."}
        - {text: Only bob, why: "A store in memory starts empty, and gets what the changelog still has."}
        - {text: Nobody, why: Bob's record is in the changelog.}
      answer: 2
    say: >-
      The application goes on after its committed offset, so old points are not added again. With the default policy,
      `compact` alone, the changelog would have kept alice.
    light: [{store: scores, key: alice}, {topic: points, note: not read again}]
    expect-rows: {scores: [{key: bob, value: 4}]}
try:
  do: "Get alice's 7 back with no new record. Under **Application**, which action reads the input again?"
  until: [{store: scores, key: alice, value: 7}, {topic: points, count: 3}]
  then: A reset, and then a commit to flush the cache. That works only while the input still has every record.
rule: A store is only as safe as its changelog. A restore cannot bring back what retention has removed from it.
