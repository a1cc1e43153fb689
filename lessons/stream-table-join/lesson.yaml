format: 1
title: Joining a stream to a table
summary: Each event looks up the row of that moment. A change to the table triggers nothing.
topology: Orders.java
params: {join: INNER}
topics:
  members: {}
  orders: {}
  priced: {}
view: dataflow
variants:
  - {name: Inner join, params: {join: INNER}}
  - {name: Left join, params: {join: LEFT}}
intro: >-
  Each order looks up its customer's tier in the table `members`. This is an **inner** join, which needs a row to find.
steps:
  - send: {topic: members, key: alice, value: silver}
    say: Alice is a silver member. Her row is there to be looked up.
    light: {store: members, key: alice}
    expect: {priced: []}
  - send: {topic: orders, key: alice, value: tea}
    say: An order looks up its own key, and leaves together with the row that it finds.
    light: {topic: priced, key: alice, note: order and row together}
    expect: {priced: [{key: alice, value: "tea, silver"}]}
  - send: {topic: members, key: alice, value: gold}
    ask:
      question: Alice is promoted to gold. What happens to her order of tea?
      choices:
        - {text: Nothing, why: A write to the table only changes the row.}
        - {text: "It is sent again, as gold", why: "The join keeps no orders, so it has nothing to send again."}
      answer: 1
    say: The order is over and done with. Only the stream side **triggers** this join.
    light: [{store: members, key: alice, note: only the row changes}, {topic: priced, key: alice, note: unchanged}]
    expect: {priced: []}
  - send: {topic: orders, key: alice, value: jam}
    say: This one sees the new row. Each result records the tier that she had when the order was processed.
    expect: {priced: [{key: alice, value: "jam, gold"}]}
  - send: {topic: orders, key: bob, value: rice}
    ask:
      question: >-
        Bob orders rice. He has no row yet, but his membership is only a second behind. What comes out for the rice?
      choices:
        - {text: "A result, a second later", why: Only the table has a store. An order has nowhere to wait in this join.}
        - {text: "A result, within a time window", why: Windows belong to joins of two streams. This join has none.}
        - {text: "Nothing, ever", why: "The order has one lookup, and it misses."}
      answer: 3
    say: The inner join drops his order, without an error.
    light: {dropped: join, key: bob}
    expect: {priced: []}
  - send: {topic: members, key: bob, value: silver}
    say: His row arrives, and the order stays lost. What is processed first decides the result.
    light: [{store: members, key: bob, note: too late}, {dropped: join, key: bob}]
    expect: {priced: []}
  - send: {topic: members, key: alice, value: null}
    say: A tombstone removes the row. Like any other change to the table, it emits nothing.
    light: {store: members, key: alice, note: deleted}
    expect: {priced: []}
    expect-rows: {members: [{key: bob, value: silver}]}
  - send: {topic: orders, key: alice, value: milk}
    say: "To the join, a deleted row and one that never existed are the same: a miss."
    light: {dropped: join, key: alice}
    expect: {priced: []}
  - send: {topic: orders, key: bob, value: bread}
    say: Bob's row is in place at last. Of five orders, the inner join has kept three.
    expect: {priced: [{key: bob, value: "bread, silver"}]}
  - compare: Left join
    say: >-
      A **left** join keeps all five. Where there is no row it calls your code with null, which ours turns into "guest".
    light:
      - {topic: priced, value: "rice, guest", note: null becomes guest, compared: true}
      - {topic: priced, value: "milk, guest", compared: true}
try:
  do: >-
    Save bob's rice: click it in the inner join's `orders`, and press **Arrive later**. (Shift-click a second record to
    ask why two did not join.)
  until: [{topic: priced, key: bob, value: "rice, silver"}]
  then: The same records, and another result. What arrives first decides.
rule: Only the stream side triggers, and it sees the table as it is at that moment. A left join keeps the misses.
