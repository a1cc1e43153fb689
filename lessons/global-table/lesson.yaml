format: 1
title: GlobalKTable
summary: Every instance reads every partition, so any field can be the lookup key. The price is a whole copy for each.
topology: Shipping.java
instances: 2
topics:
  countries: {partitions: 3}
  orders: {partitions: 3}
  labels: {}
view: dataflow
intro: >-
  Orders are keyed by order number, and name their country in the **value**. A KTable can be looked up only with the
  order's key. A **GlobalKTable** can be looked up with any part of the order.
steps:
  - send: {topic: countries, key: DE, value: Germany}
    say: >-
      `countries` has three partitions, drawn here in one box. A GlobalKTable belongs to no task: each of the two
      instances reads them all, and keeps a whole copy.
    light: {store: countries, key: DE}
    expect: {labels: []}
  - send: {topic: countries, key: FR, value: France}
    say: Another partition, and again both read it. As a KTable, each row would be held once.
    light: {store: countries, key: FR}
    expect: {labels: []}
  - send: {topic: countries, key: JP, value: Japan}
    say: "Three rows on two instances: six rows held, where a KTable would hold three."
    expect: {labels: []}
    expect-rows: {countries: [{key: DE, value: Germany}, {key: FR, value: France}, {key: JP, value: Japan}]}
  - send: {topic: orders, key: o1, value: "tea,JP", partition: 1}
    say: >-
      Order o1 is in partition 1, and JP came from partition 2, but that does not matter: `countryCode` picks JP out of
      the value, and the instance's own copy answers. Nothing is repartitioned.
    light: {topic: labels, key: o1}
    expect: {labels: [{key: o1, value: to Japan}]}
  - send: {topic: orders, key: o2, value: "jam,BR"}
    say: No copy has a row for Brazil yet. The left join calls the joiner with null, and a useless label goes out.
    light: {topic: labels, key: o2, note: wrong}
    expect: {labels: [{key: o2, value: to nowhere}]}
  - send: {topic: countries, key: BR, value: Brazil}
    ask:
      question: Brazil is added to the table. What happens to the label of order o2?
      choices:
        - {text: It is corrected, why: "The join keeps no orders, so an update cannot repair an earlier result."}
        - {text: It stays wrong, why: A write to a global table triggers nothing.}
      answer: 2
    say: As in any join of a stream to a table, only the stream side triggers.
    light: {topic: labels, key: o2, note: still wrong}
    expect: {labels: []}
  - send: {topic: orders, key: o4, value: "rice,BR"}
    say: Only later orders gain from the new row, whichever task they reach.
    light: {topic: labels, key: o4}
    expect: {labels: [{key: o4, value: to Brazil}]}
  - scale: 3
    ask:
      question: >-
        A third instance starts, and takes over one of the three tasks. How much of `countries` must it read before it
        can work?
      choices:
        - {text: Nothing, why: "Its store starts empty, and any order may ask for any row."}
        - {text: About a third, why: "A KTable would read only the partitions of the tasks that it takes over."}
        - {text: All of it, why: "With an empty store, it must load the whole table first."}
      answer: 3
    say: >-
      Twelve rows held, against a KTable's four. More instances divide a KTable, but they multiply a GlobalKTable, and
      each new one must read it all.
    light: {store: countries}
    expect: {labels: []}
    expect-rows:
      countries: [{key: BR, value: Brazil}, {key: DE, value: Germany}, {key: FR, value: France}, {key: JP, value: Japan}]
try:
  do: >-
    Make the lookup find a country that is not there yet: add `PE` to `countries`, then send an order `o9` with the
    value `tea,PE`.
  until: [{store: countries, key: PE}, {topic: labels, key: o9}]
  then: Whichever task gets the order, its instance has the row.
rule: A GlobalKTable is whole on every instance. It needs no co-partitioning, and suits small tables.
