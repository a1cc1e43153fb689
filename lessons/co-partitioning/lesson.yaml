format: 1
title: Co-partitioning
summary: >-
  A join to a KTable by key looks only in its own task. There are three ways to end up in the wrong one, or with the
  wrong key.
topology: Shops.java
params: {repair: false}
instances: 2
topics:
  members: {partitions: 2}
  web: {partitions: 1}
  app: {partitions: 2, partitioner: crc32}
  till: {partitions: 2}
  priced: {}
view: dataflow
variants:
  - {name: Not repaired, params: {repair: false}}
  - {name: Repaired, params: {repair: true}}
intro: >-
  Orders from three shops are joined to one table of members. Every customer here is a member, so every order should
  find its row.
steps:
  - send: {topic: members, key: bob, value: silver}
    say: Bob's row is in partition 0, so only task `0_0` has it.
    light: {store: members, key: bob}
    expect: {priced: []}
  - send: {topic: members, key: chen, value: gold}
    say: Chen's row is in task `0_1`. An order will find it only if the order reaches that task too.
    light: {store: members, key: chen}
    expect: {priced: []}
    expect-rows: {members: [{key: bob, value: silver, partition: 0}, {key: chen, value: gold, partition: 1}]}
  - send: {topic: web, key: bob, value: tea}
    say: "`web` has a single partition, so all its orders go to task `0_0`. Bob's row is there, and all looks well."
    expect: {priced: [{key: bob, value: "tea, silver"}]}
  - send: {topic: web, key: chen, value: jam}
    ask:
      question: >-
        `web` has one partition and `members` has two. Chen orders on the web. What happens?
      choices:
        - {text: It joins, why: This join never asks another task for a row.}
        - text: Kafka stops with an error
          why: By default Kafka compares partition counts only if there is a repartition topic.
        - text: The order is silently lost
          why: "By default Kafka compares partition counts only if there is a repartition topic, and here there is none."
      answer: 3
    say: "**First way to miss: the partition count.** Chen is in partition 0 of `web`, but in partition 1 of `members`."
    light: {dropped: join, key: chen}
    expect: {priced: []}
  - send: {topic: app, key: bob, value: rice}
    say: "`app` has two partitions, like `members`. It is written by a Python program, and bob's order finds his row."
    expect: {priced: [{key: bob, value: "rice, silver"}]}
  - send: {topic: app, key: chen, value: milk}
    ask:
      question: >-
        Chen orders in the app. `app` and `members` both have two partitions, and his row is in partition 1. Must the order land there too?
      choices:
        - {text: "Yes, it has the same key", why: That holds only if both producers use the same hash.}
        - {text: "No", why: Each producer picks the partition by itself.}
      answer: 2
    say: >-
      **Second way: the partitioner.** Java's producer hashes with murmur2, and this Python client, built on librdkafka,
      with CRC32. They agreed on bob by luck.
    light: [{topic: app, key: chen, note: CRC32 put it here}, {topic: members, key: chen, note: murmur2 put it here}]
    expect: {priced: []}
  - send: {topic: till, key: '"bob"', value: bread}
    say: >-
      **Third way: the key's bytes.** The till writes its keys as JSON, quotes included. To you this is bob; to Kafka it
      is another key.
    light: {topic: till, key: '"bob"', note: with quotes}
    expect: {priced: []}
  - say: >-
      Three orders are lost, each for another reason, and there has been no error. To the join, each is just a customer
      with no row.
    light:
      - {dropped: join, value: jam, note: partition count}
      - {dropped: join, value: milk, note: partitioner}
      - {dropped: join, value: bread, note: key bytes}
  - view: flow
    panels: [{topic: priced}]
    compare: Repaired
    say: >-
      The repair is two lines. `selectKey` strips the quotes, and `repartition` places each order as `members` does. Now
      all five find their rows.
    light:
      - {topic: priced, note: two of five}
      - {topic: priced, note: all five, compared: true}
      - {code: selectKey}
      - {code: .repartition(}
try:
  do: Set `repair` to true, under the picture, to mend the first run too.
  until: [{topic: priced, count: 5}]
  then: Now step back, and follow each of the three lost orders through the repartition topic.
rule: To be joined task by task, topics need the same partition count, partitioner and key bytes. Do not count on an error.
