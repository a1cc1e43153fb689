format: 1
title: Joining on a foreign key
summary: A row subscribes to the row that it refers to, in another task, and gets a response whenever that one changes.
topology: Desks.java
instances: 2
topics:
  staff: {partitions: 2}
  teams: {partitions: 2}
  desks: {partitions: 2}
view: dataflow
intro: >-
  `staff` gives each person's team, and `teams` gives each team's floor. A person's **value** is the key of a team: a
  **foreign key**. Their inner join, `desks`, tells everyone's floor.
steps:
  - send: {topic: teams, key: sales, value: floor 1}
    say: The sales team is on floor 1. Nobody refers to it yet, so there is nothing to join.
    light: {store: teams, key: sales}
    expect: {desks: []}
  - send: {topic: teams, key: legal, value: floor 2}
    say: Legal is on floor 2. Each table has two partitions, which this picture draws as one.
    light: {store: teams, key: legal}
    expect: {desks: []}
  - send: {topic: staff, key: alice, value: sales}
    say: >-
      Alice's row refers to sales, and the join finds that row. The curved arrow is her **subscription**: Kafka
      remembers whom she depends on.
    light: {store: desks, key: alice}
    expect: {desks: [{key: alice, value: "sales, floor 1"}]}
  - send: {topic: staff, key: bob, value: sales}
    say: Many rows may refer to the same one. Results keep the key of `staff`, so there is one for each person.
    light: {store: desks, key: bob}
    expect: {desks: [{key: bob, value: "sales, floor 1"}]}
  - send: {topic: teams, key: sales, value: floor 3, partition: 0}
    ask:
      question: Sales moves to floor 3, in one record. How many results come out?
      choices:
        - {text: "0", why: That would be a stream joined to a table. Here `teams` triggers too.}
        - {text: "1", why: "Results are keyed by person, not by team, and sales has two people."}
        - {text: "2", why: Each subscriber gets a new result.}
      answer: 3
    say: >-
      That is what subscriptions are kept for: one write brings every subscriber's result up to date.
    light: [{store: staff, value: sales}, {store: desks}]
    expect: {desks: [{key: alice, value: "sales, floor 3"}, {key: bob, value: "sales, floor 3"}]}
  - send: {topic: staff, key: alice, value: legal}
    say: >-
      Alice changes teams, and her arrow moves: she unsubscribes from sales, and subscribes to legal.
    light: {store: desks, key: alice}
    expect: {desks: [{key: alice, value: "legal, floor 2"}]}
  - send: {topic: teams, key: sales, value: floor 4}
    say: Sales moves again, and only bob's result is updated. The work follows the subscriptions.
    light: [{store: staff, key: bob}, {store: desks, key: bob}]
    expect: {desks: [{key: bob, value: "sales, floor 4"}]}
  - send: {topic: teams, key: legal, value: null, partition: 1}
    ask:
      question: The legal team is deleted, but alice is still on the staff. What becomes of her row in `desks`?
      choices:
        - {text: It stays as it is, why: A delete reaches the subscribers like any other write.}
        - {text: It is deleted, why: An inner join needs both rows.}
        - {text: Its floor becomes null, why: A left join would do that.}
      answer: 2
    say: Her subscription stays, now dashed, and waits for a row called legal.
    light: [{store: desks, key: alice, note: deleted}, {store: staff, key: alice}]
    expect: {desks: [{key: alice, value: null}]}
    expect-rows: {staff: [{key: alice, value: legal}, {key: bob, value: sales}]}
  - send: {topic: staff, key: chen, value: sales}
    view: flow
    panels:
      - {log: staff}
      - {log: teams}
      - {topic: duality-fk-subscription-registration-topic, title: "Subscriptions, keyed by team"}
      - {topic: duality-fk-subscription-response-topic, title: "Responses, keyed by person"}
    say: >-
      Underneath are two topics, since a person and a team may be in different tasks. Chen is in partition 1, and sales
      in 0. His subscription is keyed by the **team** to get there, and the response by the **person** to get back.
    light:
      - {topic: staff, key: chen}
      - {topic: teams, value: floor 4}
      - {topic: duality-fk-subscription-registration-topic, value: subscribe chen, note: "to sales, in partition 0"}
      - {topic: duality-fk-subscription-response-topic, key: chen, note: "back to partition 1"}
    expect: {desks: [{key: chen, value: "sales, floor 4", partition: 1}]}
  - view: dataflow
    say: The response gives chen his row in `desks`. His subscription stays, as one more curved arrow.
    light: [{store: staff, key: chen}, {store: desks, key: chen}]
try:
  do: Bring `legal` back in `teams`, with any floor. Who gets a desk again, though nothing is sent to `staff`?
  until: [{store: desks, key: alice}]
  then: Alice. Her subscription had stayed, waiting for the team's row.
rule: A foreign-key join sends a subscription to the other row's task, and a response back. Both sides trigger it.
