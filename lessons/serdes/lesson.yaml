format: 1
title: "Serdes: Kafka holds only bytes"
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
panels: [{log: sales}, {topic: duality-item-repartition, title: Repartition topic}, {store: sold}, {topic: reorders}]
intro: >-
  A topic knows nothing of strings or numbers. A **serde**, a serializer and a deserializer, turns values into bytes and
  back. This shop adds up its sales, and reorders whatever it has sold beyond its stock of nine.
steps:
  - send: {topic: sales, key: Tea, value: 3}
    say: >-
      The picture decodes each value for you, but the topic has only these four bytes. They become the number 3 because
      `Consumed` tells the source to read an Integer.
    light: [{bytes: sales, key: Tea, note: "Consumed reads"}, {code: Consumed.with}]
    expect-rows: {sold: [{key: tea, value: 3}]}
  - send: {topic: sales, key: tea, value: 5}
    ask:
      question: The next sale is read, regrouped and added up. Where on that way must it be turned into bytes again?
      choices:
        - {text: Nowhere, why: A repartition topic is a topic like any other.}
        - {text: Only for the repartition topic, why: "A store holds bytes too, even in memory."}
        - {text: For that topic and the store, why: "Between operators, though, the objects themselves are handed on."}
      answer: 3
    say: >-
      `Grouped` names the repartition topic's serdes, and `Materialized` the store's.
    light:
      - {bytes: duality-item-repartition, value: 5, note: Grouped writes}
      - {store: sold, key: tea, note: Materialized}
      - {code: Grouped.with}
      - {code: Materialized}
      - {code: Serde(}
    expect-rows: {sold: [{key: tea, value: 8}]}
  - say: >-
      One place is left: the way into `reorders`. `mapValues` may return any type, so after it Kafka no longer knows a
      serde, and this `to` names none.
    light: [{topic: reorders, note: no serde named}, {code: .mapValues}, {code: 'to("reorders");'}]
  - say: It then gets the **default serde**. Kafka has none unless you configure one, and this lesson sets String.
    light: [{topic: reorders, note: "default: String"}, {code: 'to("reorders");'}]
  - send: {topic: sales, key: tea, value: 7}
    ask:
      question: Seven more make 15, so 6 must be reordered. That Integer meets the String serde. What happens?
      choices:
        - {text: It is written as text, why: The String serde accepts only Strings.}
        - {text: The record is skipped, why: By default Kafka skips nothing that it cannot write.}
        - {text: The application stops, why: "The String serializer throws, and by default that stops the application."}
      answer: 3
    say: The code compiled, started and ran. A wrong serde shows only when the first record reaches it.
    light: [{code: 'to("reorders");'}]
    expect-failure: ClassCastException
  - panels: [{log: sales}, {topic: reorders}]
    compare: With Produced
    say: With `Produced`, the 6 leaves as four bytes. So name the serdes wherever bytes are read or written.
    light: [{bytes: reorders, key: tea, note: Produced writes, compared: true}, {code: Produced.with}]
try:
  do: "Set `produced` to true, under the picture. Then sell ten of `jam`, in bytes: `hex 0000000a`."
  until: [{topic: reorders, key: jam}]
  then: One is reordered. Code that names every serde also runs with **No default serde**, which you can compare.
rule: >-
  Topics and stores hold bytes. Give serdes to `Consumed`, `Grouped`, `Materialized` and `Produced`, and to
  `StreamJoined` for the stores of a join of two streams.
