format: 1
title: Serdes, and where to name them
summary: Wherever a record enters or leaves a topic or a store, a serde must turn it into bytes or back. Leave one out, and it fails.
topology: Stock.java
params: {produced: false}
topics:
  sales: {value: int}
  reorders: {value: int}
view: flow
variants:
  - {name: Without Produced, params: {produced: false}}
  - {name: With Produced, params: {produced: true}}
  - {name: No default serde, config: {default.key.serde: none, default.value.serde: none}}
panels:
  - {log: sales, title: "Topic sales, by Consumed", bytes: true}
  - {topic: duality-item-repartition, title: "Repartition, by Grouped", bytes: true}
  - {store: sold, title: "Store sold, by Materialized", bytes: true}
  - {topic: reorders, bytes: true}
intro: >-
  So far the picture has decoded every value for you. This time it shows them undecoded. A shop adds up its sales in the
  store `sold`, and reorders whatever it has sold beyond its stock of nine.
steps:
  - send: {topic: sales, key: Tea, value: 3}
    ask:
      question: Three packs of tea are sold. The store `sold` is in your application's own memory. What will it keep for tea?
      choices:
        - {text: The Java object 3, why: "Objects pass only between operators. A store holds bytes, even in memory."}
        - {text: Bytes, why: "A store holds bytes, even in memory, just as a topic does."}
      answer: 2
    say: >-
      The 3 is four bytes wherever it rests. A **serde**, a serializer and a deserializer, turns it into an Integer for
      the operators, and back. `Consumed` names the one that reads `sales`.
    light: [{topic: sales, key: Tea, note: Consumed reads these as 3}, {code: Consumed.with}]
    expect-rows: {sold: [{key: tea, value: 3}]}
  - send: {topic: sales, key: tea, value: 5}
    say: >-
      So each place of rest needs a serde. `Grouped` names those of the repartition topic, and `Materialized` those of the
      store. Between them, `reduce` works on numbers.
    light:
      - {topic: duality-item-repartition, value: 5, note: Grouped writes 5}
      - {store: sold, key: tea, note: Materialized writes 8}
      - {code: Grouped.with}
      - {code: Materialized}
      - {code: Serde(}
    expect-rows: {sold: [{key: tea, value: 8}]}
  - say: >-
      One place is left: the way into `reorders`. `mapValues` may return any type, so after it Kafka no longer knows a
      serde for the value, and this `to` names none.
    light: [{topic: reorders, note: no serde named}, {code: .mapValues}, {code: 'to("reorders");'}]
  - say: It then gets the **default serde**. Kafka has none unless you configure one, and this lesson sets String.
    light: [{topic: reorders, note: "default serde: String"}, {code: 'to("reorders");'}]
  - send: {topic: sales, key: tea, value: 7}
    ask:
      question: Seven more make 15, so 6 must be reordered. That Integer meets the String serde. What happens?
      choices:
        - {text: It is written as text, why: The String serde accepts only Strings.}
        - {text: The record is skipped, why: By default Kafka skips nothing that it cannot write.}
        - {text: The application stops, why: "The String serializer throws, and by default that stops the application."}
      answer: 3
    say: The code compiled, started and ran. A wrong serde shows only when the first record reaches it.
    light: [{topic: reorders, note: 6 is no String}, {code: 'to("reorders");'}]
    expect-failure: ClassCastException
  - panels: [{log: sales, bytes: true}, {store: sold, bytes: true}, {topic: reorders, bytes: true}]
    compare: With Produced
    say: With `Produced`, the 6 leaves as four bytes. So name the serdes wherever bytes are read or written.
    light: [{topic: reorders, key: tea, note: Produced writes 6, compared: true}, {code: Produced.with}]
try:
  do: "Set `produced` to true, under the picture. Then sell ten of `jam`, in bytes: `hex 0000000a`."
  until: [{topic: reorders, key: jam}]
  then: One is reordered. Code that names every serde also runs with **No default serde**, which you can compare.
rule: >-
  Topics and stores hold bytes. Give serdes to `Consumed`, `Grouped`, `Materialized` and `Produced`, and later, to join
  two streams, to `StreamJoined`.
