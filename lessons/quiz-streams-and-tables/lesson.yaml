format: 1
title: "Quiz: streams and tables"
summary: Three questions on a topology that you have not seen, which watches the temperature of rooms.
topology: Rooms.java
config: {default.value.serde: org.apache.kafka.common.serialization.Serdes$LongSerde}
topics:
  degrees: {value: long}
  too-hot: {value: long}
view: dataflow
intro: >-
  A new topology. Thermometers report to `degrees`, and `peek` logs each record without changing it. One table counts
  the readings, another holds each room's temperature, and rooms over 25 go to `too-hot`.
steps:
  - send: {topic: degrees, key: attic, value: 30}
    say: The attic is counted, gets a row, and is too hot.
    expect: {too-hot: [{key: attic, value: 30}]}
  - send: {topic: degrees, key: attic, value: 30}
    ask:
      question: >-
        The attic reports 30 again, so its row in `rooms` will not change. How many records will `too-hot` hold?
      choices:
        - {text: One, why: Neither `rooms` nor its filter looks for repeats.}
        - {text: Two, why: "`rooms` passes on every write, changed or not."}
      answer: 2
    say: To the stream a repeat is a new event, so it is counted. To the table it is a new write.
    light: [{store: readings, key: attic}, {topic: too-hot, key: attic}]
    expect: {too-hot: [{key: attic, value: 30}]}
    expect-rows: {readings: [{key: attic, value: 2}]}
  - send: {topic: degrees, key: attic, value: 20}
    ask:
      question: The attic cools to 20. What does `too-hot` get?
      choices:
        - {text: Nothing, why: A stream's filter would send nothing. This one comes after `toTable`.}
        - {text: A tombstone, why: The attic was in the filtered table and must leave it.}
        - {text: attic → 20, why: 20 does not pass the filter.}
      answer: 2
    say: Whoever reads `too-hot` as a table now knows that the alarm is over.
    light: [{operator: filter, note: "a table's filter"}, {topic: too-hot, value: null}]
    expect: {too-hot: [{key: attic, value: null}]}
  - send: {topic: degrees, key: attic, value: null}
    ask:
      question: The thermometer is removed, and a tombstone is sent. Whose lambda is called with null?
      choices:
        - {text: Only `peek`'s, why: "`peek` works on the stream, and is handed every record."}
        - {text: Only `filter`'s, why: A table's filter never hands null to your code.}
        - {text: Both, why: "`d > 25` would throw on null, but a table keeps the null from it."}
      answer: 1
    say: >-
      The table `rooms` reads the same null as a delete. Its filter tests no null, and sends nothing, since the attic has
      already left `too-hot`.
    light: [{operator: peek, note: logs null}, {store: rooms, key: attic, note: deleted}, {operator: filter}]
    expect: {too-hot: []}
    expect-rows: {rooms: [], readings: [{key: attic, value: 3}]}
  - say: "`count` reads the stream, and skips a record with no value. So its table never hears of the delete."
    light: {store: readings, key: attic, note: still 3}
try:
  do: Make `too-hot` get a record for a room called `cellar`, and then a tombstone.
  until: [{topic: too-hot, key: cellar, value: null}]
  then: A row leaves a filtered table when it stops passing, or when it is deleted.
rule: Ask of each operator whether it works on a stream or on a table. A repeat, or a null, means something else to each.
