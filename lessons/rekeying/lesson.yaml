format: 1
title: A new key needs a repartition
summary: Changing a key does not move a record. Before it can be counted, it travels through a repartition topic.
topology: Sales.java
instances: 2
topics:
  purchases: {partitions: 2}
view: dataflow
intro: >-
  Purchases are keyed by customer, but we want to count them by **item**. Two people who buy tea may be in different
  partitions, and a task sees only its own.
steps:
  - send: {topic: purchases, key: bob, value: tea}
    say: >-
      `selectKey` makes tea the key. Grouping by a changed key makes Kafka Streams write the record to a **repartition
      topic**, where the new key picks its partition.
    light:
      - {topic: duality-item-repartition, key: tea, note: placed by the new key}
      - {code: selectKey}
      - {code: groupByKey}
    expect: {duality-item-repartition: [{key: tea, value: tea}]}
  - say: That topic cuts the code in two. Tasks `0_0` and `0_1` change the key, and tasks `1_0` and `1_1` count.
    light: [{topic: duality-item-repartition}, {code: groupByKey}]
  - send: {topic: purchases, key: alice, value: tea, partition: 1}
    ask:
      question: >-
        Alice buys tea too. Her purchase is in partition 1, and the count of tea in partition 0. What does `sold` hold
        afterwards?
      choices:
        - {text: A row for tea in each task, why: That is what you would get with no repartition topic.}
        - {text: One row for tea, why: "Both records have the key tea now, and so they meet in one task."}
      answer: 2
    say: >-
      Tasks never call each other, so the topic is the only way across. Wherever a purchase starts, every tea ends in
      the same task.
    light: [{topic: purchases, key: alice, note: starts in partition 1}, {store: sold, key: tea, note: counted in partition 0}]
    expect-rows: {sold: [{key: tea, value: 2}]}
  - send: {topic: purchases, key: alice, value: rice, partition: 1}
    ask:
      question: >-
        Alice buys rice, which hashes to partition 1, where her purchase already is. Does the record skip the
        repartition topic?
      choices:
        - text: "Yes, it is in the right place"
          why: The route is fixed when the topology is built. It is the same for every record.
        - text: "No, it goes through too"
          why: "Kafka Streams only knows that the key may have changed, and sends everything that way."
      answer: 2
    say: Every record pays for a write and a read. So change a key only when you need to.
    light: {topic: duality-item-repartition, key: rice, note: written and read anyway}
    expect: {duality-item-repartition: [{key: rice, value: rice, partition: 1}]}
    expect-rows: {sold: [{key: tea, value: 2}, {key: rice, value: 1}]}
try:
  do: Have `bob` buy `rice`. Which lane does his record start in, and where is it counted?
  until: [{store: sold, key: rice, value: 2}]
  then: It starts in bob's partition and crosses to that of rice. Where a line crosses lanes, there is a topic.
rule: After a change of key, an aggregation or a join by key first sends every record through a repartition topic.
