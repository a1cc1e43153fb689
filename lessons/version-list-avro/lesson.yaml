format: 1
title: "A version list in Avro: null inside a record"
summary: The same list, of Avro records. A record with a null field is no tombstone, so it can stand for a delete.
topology: AvroVersions.java
params: {markDeletes: true}
topics:
  prices: {value: {serde: AvroVersions.PriceSerde, schema: AvroVersions.PRICE}}
  previous: {value: {serde: AvroVersions.PriceSerde, schema: AvroVersions.PRICE}}
view: dataflow
variants:
  - {name: No marker, params: {markDeletes: false}}
intro: >-
  The same list of versions, but prices are now Avro records with one optional field, `eur`. So there are two ways to
  say null.
steps:
  - send: {topic: prices, key: tea, value: {eur: 3}}
    say: >-
      The JSON is only for us. In Avro this price is two bytes: 02 for "`eur` is there", and 06, which is how Avro
      writes 3.
    light: {bytes: prices, key: tea, note: "two bytes:"}
    expect: {previous: []}
    expect-rows: {versions: [{key: tea, value: '[{"eur": 3}]'}]}
  - send: {topic: prices, key: jam, value: {eur: null}}
    ask:
      question: >-
        Jam has no price, and its producer sends a record whose `eur` is null. What does `aggregate` do with it?
      choices:
        - {text: "Drops it, like a tombstone", why: Kafka does not look inside a value.}
        - {text: Adds it to jam's list, why: A record with a null field is an ordinary value.}
        - {text: Throws, why: "`eur` is optional, so the record is valid."}
      answer: 2
    say: It is one byte, which says "`eur` is not there". So it can serve as a **marker** for "no price".
    light: [{bytes: prices, key: jam, note: "one byte:"}, {store: versions, key: jam}]
    expect: {previous: []}
  - send: {topic: prices, key: tea, value: null}
    say: >-
      A real tombstone is no Avro record: the value itself is null, and `aggregate` would drop it. So `mapValues` turns it
      into the marker first, and this time the list has the delete.
    light: [{bytes: prices, value: null, note: "a tombstone:"}, {operator: mapValues, note: tombstone to marker}, {store: versions, key: tea}]
    expect: {previous: [{key: tea, value: {eur: 3}}]}
    expect-rows:
      versions: [{key: tea, value: '[{"eur": 3}, {"eur": null}]'}, {key: jam, value: '[{"eur": null}]'}]
  - send: {topic: prices, key: tea, value: {eur: 5}}
    ask:
      question: Tea is back at €5. What goes to `previous`?
      choices:
        - {text: "Its last real price, €3", why: The list takes the marker for a version like any other.}
        - {text: A tombstone, why: Nothing turns the marker back into null.}
        - {text: The marker, why: It is last but one in the list.}
      answer: 3
    say: A table that reads `previous` will keep this as a row. To delete there, map the marker back to null.
    light: {bytes: previous, value: {eur: null}, note: "the marker is one byte:"}
    expect: {previous: [{key: tea, value: {eur: null}}]}
try:
  do: Set `markDeletes` to false, under the picture. Which previous price does €5 get now?
  until: [{topic: previous, count: 1}]
  then: €3. The tombstone stays a tombstone, and the aggregation drops it.
rule: Only a value that is itself null is a tombstone. A record with a null field is an ordinary value.
