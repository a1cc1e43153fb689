format: 1
title: Keeping a list of versions
summary: A table forgets old values. Aggregate its changes into a list to keep them, and learn what the list misses.
topology: PriceVersions.java
config: {statestore.cache.max.bytes: 10485760}
topics:
  prices: {}
  previous: {}
view: dataflow
variants:
  - {name: No cache, config: {statestore.cache.max.bytes: 0}}
intro: >-
  We want each product's previous price, but the table `prices` keeps only the latest. So we collect its changes in
  `versions`, a list for each product, and pick the last but one. Only `prices` has a record cache.
steps:
  - send: {topic: prices, key: tea, value: €3}
    say: With a **record cache**, this table holds its changes back until the next commit. The list has not heard of this price yet.
    light: {cache: prices, key: tea}
    expect: {previous: []}
    expect-rows: {versions: []}
  - commit: all
    say: >-
      Now `toStream` turns the table's update into an event, and `aggregate` starts tea's list with it. One price has no
      previous one, so nothing goes further.
    light: {store: versions, key: tea}
    expect: {previous: []}
    expect-rows: {versions: [{key: tea, value: "[€3]"}]}
  - send: {topic: prices, key: tea, value: €4}
    say: The price goes up. €4 waits in the cache, and at the commit it will replace €3 in the store.
    expect: {previous: []}
  - commit: all
    say: The aggregator appends instead of replacing, so the list keeps both. Going one back in it gives the previous price.
    light: [{store: versions, key: tea}, {topic: previous, key: tea}]
    expect: {previous: [{key: tea, value: €3}]}
    expect-rows: {prices: [{key: tea, value: €4}], versions: [{key: tea, value: "[€3, €4]"}]}
  - send: {topic: prices, key: tea, value: null}
    say: Tea is withdrawn. That is part of its history too.
    expect: {previous: []}
  - commit: all
    ask:
      question: The commit passes the tombstone on, and tea's row in `prices` goes. What happens to its list?
      choices:
        - text: It is deleted too
          why: After toStream() the tombstone is only an event with no value. It deletes nothing.
        - {text: It gains a null, why: The aggregator is never called. Kafka drops null values before it.}
        - {text: Nothing, why: This aggregation drops a null value before your code runs.}
      answer: 3
    say: Going by the list, tea is still on sale at €4.
    light: [{dropped: aggregate, key: tea}, {store: versions, key: tea, note: still says €4}]
    expect: {previous: []}
    expect-rows: {prices: [], versions: [{key: tea, value: "[€3, €4]"}]}
    expect-dropped: [{key: tea, reason: null value}]
  - send: {topic: prices, key: tea, value: €9}
    say: Tea is back on sale, at a steep price.
    expect: {previous: []}
  - send: {topic: prices, key: tea, value: €5}
    say: The price changes again, this time with no commit in between.
    expect: {previous: []}
  - commit: all
    ask:
      question: The prices so far were €3, €4, €9 and €5. The application commits. Which previous price comes out?
      choices:
        - {text: €9, why: "The topic has it, but the list hears only what leaves the cache."}
        - {text: €4, why: The cache replaced €9 with €5 before passing anything on.}
        - {text: None, why: "€5 does leave the cache, and the list has prices before it."}
      answer: 2
    say: A cache hides versions from everything after it.
    light:
      - {topic: prices, value: €9}
      - {cache: prices, key: tea, note: €5 overwrote €9}
      - {store: versions, key: tea}
      - {topic: previous, value: €4, note: should be €9}
    expect: {previous: [{key: tea, value: €4}]}
    expect-rows: {versions: [{key: tea, value: "[€3, €4, €5]"}]}
  - say: >-
      Five records, three versions. To get every price, turn the cache off. To get deletes, map null to a marker before
      `aggregate`.
    light:
      - {topic: prices, value: null}
      - {topic: prices, value: €9}
      - {dropped: aggregate, key: tea}
      - {cache: prices, key: tea, note: €9 was overwritten}
      - {store: versions}
try:
  do: >-
    Turn the record cache off, under **What if**. Which missing version is back in the list, and what is still missing?
  until: [{store: versions, key: tea, value: "[€3, €4, €9, €5]"}]
  then: €9 is back. The delete is still missing, and the next lesson mends that.
rule: "This version list holds the updates that reached the aggregator: no deletes, and nothing that a cache merged."
