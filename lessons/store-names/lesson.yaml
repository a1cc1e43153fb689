format: 1
title: Name your stores
summary: A generated name holds the operator's position. Add an operator before it, and the store and its changelog are renamed.
topology: Visits.java
params: {filtered: false, named: false}
topics:
  clicks: {}
view: state
variants:
  - {name: Never named, params: {named: false}}
  - {name: Named from the start, params: {named: true}}
intro: >-
  This application counts clicks, and with `named` off its code gives the store no name. That works well, until the next release.
steps:
  - send: {topic: clicks, key: alice, value: /home}
    say: A store must have a name, so Kafka Streams makes one up, with a number at its end.
    light:
      - {store: KSTREAM-AGGREGATE-STATE-STORE-0000000001, key: alice, note: "in store …001"}
      - {code: "groupByKey().count();"}
    expect: {duality-KSTREAM-AGGREGATE-STATE-STORE-0000000001-changelog: [{key: alice, value: 1}]}
  - send: {topic: clicks, key: alice, value: /tea}
    say: The changelog topic is named after the store.
    light: {topic: duality-KSTREAM-AGGREGATE-STATE-STORE-0000000001-changelog, note: named after the store}
    expect: {duality-KSTREAM-AGGREGATE-STATE-STORE-0000000001-changelog: [{key: alice, value: 2}]}
  - send: {topic: clicks, key: alice, value: /jam}
    say: Alice has three clicks, in the store and in its changelog.
    expect: {duality-KSTREAM-AGGREGATE-STATE-STORE-0000000001-changelog: [{key: alice, value: 3}]}
  - deploy: {params: {filtered: true}}
    ask:
      question: >-
        Release 2 adds a `filter` before the count, which lets all these clicks through. What does the store hold once
        it is deployed?
      choices:
        - {text: Alice's 3, why: "Her 3 is in the changelog of store …001, and the store is now …002."}
        - {text: Nothing, why: "The store has a new name, and so a new, empty changelog."}
      answer: 2
    say: >-
      Operators and stores are numbered in the order that they are built. The filter has taken 1, so the store is now
      **2**. Old clicks are not read again, and there is no error.
    light:
      - {operator: filter, note: "takes …001"}
      - {store: KSTREAM-AGGREGATE-STATE-STORE-0000000002, note: "now …002"}
      - {topic: duality-KSTREAM-AGGREGATE-STATE-STORE-0000000001-changelog, value: 3, note: left behind}
    expect-rows: {KSTREAM-AGGREGATE-STATE-STORE-0000000002: []}
  - send: {topic: clicks, key: alice, value: /pay}
    say: Alice's fourth click is counted as her first.
    light: {store: KSTREAM-AGGREGATE-STATE-STORE-0000000002, key: alice, note: should be 4}
    expect-rows: {KSTREAM-AGGREGATE-STATE-STORE-0000000002: [{key: alice, value: 1}]}
  - compare: Named from the start
    say: >-
      The second run has had `Materialized.as("counts")` since its first release. There, the same filter changes
      nothing.
    light:
      - {store: KSTREAM-AGGREGATE-STATE-STORE-0000000002, key: alice, note: only one}
      - {store: counts, key: alice, note: all four, compared: true}
try:
  do: >-
    Name the store late: under **Application**, deploy with `named` = true. Then send a click for `alice`. Is her count
    kept?
  until: [{store: counts, key: alice, value: 1}]
  then: No. Naming a store later is one more rename.
rule: State is found by name. Give every store one, as `Materialized.as` does, before the first release.
