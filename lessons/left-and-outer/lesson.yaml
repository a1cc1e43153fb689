format: 1
title: "Left and outer joins: when is it a miss?"
summary: An unmatched record is emitted only after its own task's stream time has passed the window.
topology: Payments.java
params: {window: 5m, grace: 0s, join: LEFT}
topics:
  orders: {partitions: 2}
  payments: {partitions: 2}
  status: {}
view: time
variants:
  - {name: Left join, params: {join: LEFT}}
  - {name: Outer join, params: {join: OUTER}}
  - {name: Inner join, params: {join: INNER}}
  - {name: One partition, topics: {orders: {}, payments: {}}}
intro: >-
  An order should be paid within 5 minutes, and a **left** join reports those that are not. There are two partitions, so
  there are two tasks.
steps:
  - send: {topic: orders, key: o1, value: tea, at: 10:00, partition: 1}
    ask:
      question: An order arrives, and it has no payment. What does the left join emit?
      choices:
        - {text: tea unpaid, why: A join to a table would say so at once. Here the payment may still come.}
        - {text: Nothing yet, why: It is not a miss until the window has closed.}
      answer: 2
    say: >-
      To say "unpaid" now might be wrong in a minute, and a stream cannot take anything back. So the order waits in a
      store of unmatched records.
    expect: {status: []}
  - send: {topic: payments, key: o1, value: paid, at: 10:02}
    say: A match needs no waiting. It is emitted at once, and the order is no longer unmatched.
    expect: {status: [{key: o1, value: tea paid, at: 10:02}]}
  - send: {topic: orders, key: o3, value: jam, at: 10:03}
    say: This order, in partition 1, will never be paid. Its window ends at 10:08.
    expect: {status: []}
  - send: {topic: orders, key: o2, value: rice, at: 10:12, partition: 0}
    ask:
      question: An order from 10:12 arrives in partition 0. Jam's window runs to 10:08. Is jam reported unpaid?
      choices:
        - {text: "Yes, its time is up", why: Only in the other task. Stream time is not shared between tasks.}
        - {text: "Yes, after a short delay", why: No timer is running. Only a record in jam's own task can move its time.}
        - {text: No, why: "In partition 1, stream time is still 10:03."}
      answer: 3
    say: Each task has its own stream time. Partition 1 is quiet, so there it is still 10:03, and jam's result is held back.
    light: {topic: orders, key: o3, note: "its task is still at 10:03"}
    expect: {status: []}
  - send: {topic: orders, key: o7, value: milk, at: 10:08}
    say: Partition 1 reaches 10:08, where jam's line ends. A payment stamped 10:08 would still match, so jam waits on.
    light: {topic: orders, key: o3}
    expect: {status: []}
  - send: {topic: payments, key: o7, value: paid, at: 10:09}
    say: >-
      Partition 1 is now *past* 10:08, so jam is a miss: the join calls our code with null for its payment. The result
      carries jam's own timestamp, 10:03.
    light: [{topic: status, key: o3}, {code: '"unpaid"'}]
    expect: {status: [{key: o3, value: jam unpaid, at: 10:03}, {key: o7, value: milk paid, at: 10:09}]}
  - send: {topic: payments, key: o4, value: paid, at: 10:13}
    say: A payment with no order. Payments are the right side, so a left join will never report it on its own.
    light: {topic: payments, key: o4, note: no order o4}
    expect: {status: []}
  - send: {topic: orders, key: o5, value: bread, at: 10:19}
    say: "Partition 0 moves past 10:17, and rice is reported. Bread now waits in its turn: if nothing follows, it waits for ever."
    light: {topic: status, key: o2}
    expect: {status: [{key: o2, value: rice unpaid, at: 10:12}]}
  - compare: Outer join
    say: An **outer** join waits in the same way for misses on both sides. So it has reported the stray payment too.
    light: {topic: status, key: o4, note: only in the outer join, compared: true}
try:
  do: "Get bread reported as unpaid. It is in partition 0 and stamped 10:19: which record will do?"
  until: [{topic: status, key: o5, value: bread unpaid}]
  then: Any order or payment with a value and another key, in partition 0, stamped after 10:24.
rule: >-
  An unmatched record waits at least until its task's stream time is past window plus grace. A quiet partition holds it
  back.
