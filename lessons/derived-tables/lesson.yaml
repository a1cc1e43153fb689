format: 1
title: Tables made from tables
summary: Filtering a table turns rows into deletes, and a derived table need not store anything.
topology: Tiers.java
params: {named: true, lookedUp: false}
topics:
  points: {value: long}
  gold: {}
  basic: {value: long}
  visits: {}
view: dataflow
variants:
  - {name: Points not stored, params: {named: false}}
  - {name: Points looked up, params: {named: false, lookedUp: true}}
intro: >-
  The table `balances` has each customer's loyalty points. Two tables are **derived** from it: `discounts`, for those
  with 100 or more, and `regulars`, for the rest. Their changes go to the topics on the right.
steps:
  - send: {topic: points, key: alice, value: 120}
    say: >-
      Alice has 100 or more, so she passes `filter`, and `mapValues` works out her discount. `filterNot` does the
      opposite, and keeps her out of `regulars`.
    light: {store: discounts, key: alice}
    expect: {gold: [{key: alice, value: 12% off}], basic: []}
  - send: {topic: points, key: bob, value: 40}
    say: Bob goes the other way. So far a table's filter looks just like a stream's.
    light: {store: regulars, key: bob}
    expect: {gold: [], basic: [{key: bob, value: 40}]}
    expect-rows: {discounts: [{key: alice, value: 12% off}]}
  - send: {topic: points, key: alice, value: 30}
    ask:
      question: Alice spends her points and falls to 30, which fails the filter. What happens to her discount?
      choices:
        - {text: It is deleted, why: The failed update becomes a tombstone.}
        - text: It stays at 12% off
          why: A stream's filter would just drop the record. For a table that would leave a stale row.
        - {text: It becomes 3% off, why: "The filter comes first, and 30 does not pass it."}
      answer: 1
    say: A table's filter turns a row that stops passing into a **delete**. Otherwise alice would keep her discount for ever.
    light: [{store: discounts, key: alice}, {topic: gold, key: alice, value: null, note: the delete}]
    expect: {gold: [{key: alice, value: null}], basic: [{key: alice, value: 30}]}
    expect-rows: {discounts: []}
  - send: {topic: points, key: bob, value: 150}
    say: "One update moves bob between the derived tables: an insert in one, a delete in the other."
    light: [{store: discounts, key: bob, note: in}, {store: regulars, key: bob, note: out}]
    expect: {gold: [{key: bob, value: 15% off}], basic: [{key: bob, value: null}]}
    expect-rows: {discounts: [{key: bob, value: 15% off}]}
  - say: >-
      The dashed grid is the filter's own result. It is a table too, but Kafka keeps none of it: a derived table need not
      be stored.
    light: {operator: filter, key: bob, note: Kafka keeps no such row}
  - send: {topic: points, key: bob, value: null}
    ask:
      question: "Bob leaves: a tombstone. `n >= 100` would throw on null. Does it?"
      choices:
        - {text: "Yes", why: On a stream it would. A table does not hand your function the null.}
        - {text: "No", why: A deleted row has no value to test.}
      answer: 2
    say: >-
      A delete passes through a table's filter untested, and removes the row from `discounts`. Bob is not in `regulars`,
      so nothing goes that way.
    light: [{operator: filter, note: not called with null}, {store: discounts, key: bob}]
    expect: {gold: [{key: bob, value: null}], basic: []}
    expect-rows: {discounts: []}
  - send: {topic: points, key: chen, value: 20}
    say: >-
      Chen fails the filter as alice did, yet no delete goes out. `balances` had no row for him, so there can be no
      discount to take back.
    light: [{store: balances, key: chen, note: new}, {topic: gold, note: nothing for chen}]
    expect: {gold: [], basic: [{key: chen, value: 20}]}
try:
  do: Set `named` to false, under the picture, so that `balances` is not stored. What does `gold` get for chen now?
  until: [{topic: gold, key: chen, value: null}]
  then: >-
    A tombstone. The filter no longer knows that chen is new, so it deletes to be safe. With `lookedUp`, a join brings
    the store back.
rule: A derived table follows its parent row by row. A row that stops passing a filter becomes a delete.
