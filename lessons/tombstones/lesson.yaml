format: 1
title: "Tombstones: when null means delete"
summary: A null value deletes a table's row. In a stream it is one more record, and your code has to cope.
topology: Labels.java
params: {guarded: false}
config:
  # Kafka's default handler would stop the application at the first exception.
  processing.exception.handler: org.apache.kafka.streams.errors.LogAndContinueProcessingExceptionHandler
topics:
  cities: {}
  labels: {}
view: dataflow
variants:
  - {name: Log and go on, config: {processing.exception.handler: org.apache.kafka.streams.errors.LogAndContinueProcessingExceptionHandler}}
  - {name: "Kafka's default: stop", config: {processing.exception.handler: org.apache.kafka.streams.errors.LogAndFailProcessingExceptionHandler}}
  - {name: Not guarded, params: {guarded: false}}
  - {name: Guarded, params: {guarded: true}}
intro: >-
  This is your code as a picture: records go from left to right, through one gate for each **operator**. A table keeps
  each customer's latest city, and a stream prints an address label in capitals.
steps:
  - send: {topic: cities, key: alice, value: Oslo}
    say: >-
      One record serves both readers, and the numbers count its hops. The table `homes` gains a row, and `mapValues`
      makes a label.
    light: [{store: homes, key: alice}, {topic: labels, key: alice}]
    expect: {labels: [{key: alice, value: OSLO}]}
  - send: {topic: cities, key: bob, value: Rome}
    say: Bob gets a row and a label too. Nothing in the code looks dangerous.
    expect: {labels: [{key: bob, value: ROME}]}
    expect-rows: {homes: [{key: alice, value: Oslo}, {key: bob, value: Rome}]}
  - send: {topic: cities, key: alice, value: null}
    ask:
      question: Alice closes her account, so a null value is sent. What does the stream's `mapValues` do with it?
      choices:
        - {text: Skips it, why: "A stream's mapValues hands your code every record."}
        - {text: Passes the null on, why: "A table's mapValues would. A stream's calls your function, null or not."}
        - {text: "Calls the code, which throws", why: "The function gets null for the city, and calls toUpperCase on it."}
      answer: 3
    say: The table reads the **tombstone** as a delete. The stream hands the same null to your code.
    light: [{dropped: mapValues, note: NullPointerException}, {store: homes, key: alice}]
    expect: {labels: []}
    expect-rows: {homes: [{key: bob, value: Rome}]}
    expect-dropped: [{key: alice, reason: NullPointerException}]
  - compare: "Kafka's default: stop"
    say: >-
      Our run lost only that record, because this lesson tells Kafka to log an exception and go on. The second run has
      Kafka's default, and one tombstone has **stopped the application**.
    light:
      - {dropped: mapValues, note: logged and skipped}
      - {operator: mapValues, note: nothing runs any more, compared: true}
  - compare: Guarded
    say: >-
      The cure is a `filter` in front of your code. It keeps the null from `mapValues`, and the table still deletes
      alice, as it should.
    light: {dropped: filter, note: nothing throws, compared: true}
  - send: {topic: cities, key: bob, value: ""}
    compare: none
    ask:
      question: Back to the first run, with no filter. Bob's city is set to the empty string. What happens to his row?
      choices:
        - {text: "It stays, with an empty value", why: Zero bytes are still a value. Only null deletes.}
        - {text: It is deleted, why: Empty is not null. Kafka keeps the two apart all the way.}
      answer: 1
    say: A producer that sends the empty string to mean "delete" leaves the row behind.
    light: {store: homes, key: bob, note: still here}
    expect: {labels: [{key: bob, value: ""}]}
    expect-rows: {homes: [{key: bob, value: ""}]}
  - send: {topic: cities, key: bob, value: "null"}
    say: Nor does the text "null" delete. It is four letters, and its label is the same four in capitals.
    light: [{store: homes, key: bob, note: still here}, {topic: labels, value: "NULL", note: four letters}]
    expect: {labels: [{key: bob, value: "NULL"}]}
    expect-rows: {homes: [{key: bob, value: "null"}]}
  - send: {topic: cities, key: alice, value: Lima}
    say: >-
      Even a real delete need not last. The table keeps no memory of the tombstone, so a later write brings alice back.
    light: {store: homes, key: alice}
    expect: {labels: [{key: alice, value: LIMA}]}
    expect-rows: {homes: [{key: alice, value: Lima}, {key: bob, value: "null"}]}
  - send: {topic: cities, key: null, value: Cairo}
    ask:
      question: This record has a city but a null **key**. Who takes it?
      choices:
        - {text: Only the stream, why: An event needs no key. A row does.}
        - {text: Only the table, why: "A table finds its rows by key, so it has nowhere to put this."}
        - {text: Both, why: There is no row for the null key. The table drops the record.}
      answer: 1
    say: A null key is no tombstone. It names no row to delete, and none to write.
    light: {dropped: toTable}
    expect: {labels: [{key: null, value: CAIRO}]}
    expect-rows: {homes: [{key: alice, value: Lima}, {key: bob, value: "null"}]}
    expect-dropped: [{key: null, reason: null key}]
try:
  do: Set `guarded` to true, under the picture. Then empty the table `homes` with **Send tombstone**.
  until: [{store: homes, count: 0}, {dropped: exception, count: 0}]
  then: Two tombstones did it, and nothing threw.
rule: >-
  Only a real null value deletes, and only until the next write. Stream code must expect that null. A table drops a record
  with a null key.
