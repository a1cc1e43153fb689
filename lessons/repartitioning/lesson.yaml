format: 1
title: Regrouping a table
summary: When a row changes its group, the old group has to hear of it too. Both messages go through the repartition topic.
topology: Residents.java
instances: 2
topics:
  homes: {partitions: 2}
  totals: {value: long, partitions: 2}
view: dataflow
intro: >-
  Now the input is a **table** of homes, keyed by person, and we count people by city. A stream's events never change, but
  a table's rows do: a person can move.
steps:
  - send: {topic: homes, key: alice, value: Oslo}
    say: "`groupBy` makes the city the key. Oslo hashes to the other partition, so the record crosses, marked as an **add**."
    light: {topic: duality-city-repartition, key: Oslo}
    expect: {duality-city-repartition: [{key: Oslo, value: add alice, partition: 0}], totals: [{key: Oslo, value: 1}]}
  - send: {topic: homes, key: bob, value: Oslo}
    say: Bob starts in another task than alice did. With Oslo as their key, both reach the same task to be counted.
    light: {store: residents, key: Oslo}
    expect: {duality-city-repartition: [{key: Oslo, value: add bob, partition: 0}], totals: [{key: Oslo, value: 2}]}
  - send: {topic: homes, key: dana, value: Lima}
    say: Lima hashes to the other partition. The table `homes` is split by person, and `residents` by city.
    light: [{store: homes, key: dana}, {store: residents, key: Lima}]
    expect: {duality-city-repartition: [{key: Lima, value: add dana, partition: 1}], totals: [{key: Lima, value: 1}]}
  - send: {topic: homes, key: alice, value: Lima, partition: 1}
    ask:
      question: Alice moves from Oslo to Lima. How many records enter the repartition topic?
      choices:
        - {text: "1", why: "With only an add for Lima, Oslo would go on counting her."}
        - {text: "2", why: "One takes her out of Oslo, and one puts her into Lima."}
        - {text: "0", why: "Both cities' counts are kept in other tasks, and the topic is the only way there."}
      answer: 2
    say: The table knows her old row, so it sends a **subtract** to Oslo and an **add** to Lima. A different task handles each.
    light: [{topic: duality-city-repartition, value: subtract alice}, {topic: duality-city-repartition, key: Lima, value: add alice}]
    expect:
      duality-city-repartition:
        - {key: Oslo, value: subtract alice, partition: 0}
        - {key: Lima, value: add alice, partition: 1}
      totals: [{key: Oslo, value: 1}, {key: Lima, value: 2}]
  - send: {topic: homes, key: dana, value: Lima}
    say: >-
      Dana's row is written again, with the same city. Subtract and add both go to Lima, so they travel as one record,
      and the count never dips.
    light: {topic: duality-city-repartition, value: "subtract dana, add dana"}
    expect:
      duality-city-repartition: [{key: Lima, value: "subtract dana, add dana", partition: 1}]
      totals: [{key: Lima, value: 2}]
  - send: {topic: homes, key: bob, value: Lima, partition: 0}
    ask:
      question: Bob, the last person in Oslo, moves to Lima. What becomes of Oslo's row?
      choices:
        - {text: It is deleted, why: Kafka does not know that 0 means empty.}
        - {text: It stays at 1, why: The subtract is sent for the last member as for any other.}
        - {text: "It stays, with 0", why: "Subtracting gives 0, and 0 is a value like any other."}
      answer: 3
    say: An empty group does not disappear. Whoever reads `totals` must expect a count of 0.
    light: [{store: residents, key: Oslo, note: empty but still a row}, {topic: totals, key: Oslo, value: 0}]
    expect: {totals: [{key: Oslo, value: 0}, {key: Lima, value: 3}]}
    expect-rows: {residents: [{key: Oslo, value: 0}, {key: Lima, value: 3}]}
  - send: {topic: homes, key: alice, value: null}
    say: >-
      A delete is a subtract with no add. The tombstone names no city, so the stored row says where the subtract goes.
    light:
      - {store: homes, key: alice, note: her old city}
      - {topic: duality-city-repartition, key: Lima, value: subtract alice}
    expect:
      duality-city-repartition: [{key: Lima, value: subtract alice, partition: 1}]
      totals: [{key: Lima, value: 2}]
try:
  do: With one record, give Oslo and Lima one resident each.
  until: [{store: residents, key: Oslo, value: 1}, {store: residents, key: Lima, value: 1}]
  then: Moving bob or dana to Oslo is a subtract for Lima and an add for Oslo.
rule: Regrouping a table subtracts the old row from the old group, and adds the new row to the new group.
