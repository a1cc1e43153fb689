format: 1
title: Joining two tables
summary: The result is a table too. A change on either side updates it, and deletes flow through.
topology: Profiles.java
params: {join: INNER}
topics:
  homes: {}
  members: {}
  profiles: {}
view: dataflow
variants:
  - {name: Inner join, params: {join: INNER}}
  - {name: Left join, params: {join: LEFT}}
  - {name: Outer join, params: {join: OUTER}}
intro: >-
  The table `homes`, the join's left side, has each customer's city. `members`, its right side, has their tier. Their
  join is a third table, `profiles`.
steps:
  - send: {topic: homes, key: alice, value: Oslo}
    say: An inner join needs a row on both sides, so there is no result yet. Unlike an event, though, the row is kept.
    light: {store: homes, key: alice, note: kept}
    expect: {profiles: []}
  - send: {topic: members, key: alice, value: silver}
    ask:
      question: Alice's tier arrives in `members`, after her city. Is there a result?
      choices:
        - {text: "Yes: Oslo, silver", why: "Both sides are stored, and a write to either looks up the other."}
        - text: "No, only `homes` triggers"
          why: "One side triggers a stream-table join. Between two tables, both do."
      answer: 1
    say: It does not matter which side comes first. Whichever row completes the pair makes the result.
    light: [{store: homes, key: alice}, {store: members, key: alice}, {store: profiles, key: alice}]
    expect: {profiles: [{key: alice, value: "Oslo, silver"}]}
  - send: {topic: homes, key: alice, value: Rome}
    say: >-
      A change in `homes` is joined to the current row in `members`. The result replaces the old one, because the join
      is a table.
    light: [{store: homes, key: alice}, {store: members, key: alice}, {store: profiles, key: alice}]
    expect: {profiles: [{key: alice, value: "Rome, silver"}]}
  - send: {topic: members, key: alice, value: gold}
    ask:
      question: Alice has lived in Oslo and Rome. Now she becomes gold. How many results come out?
      choices:
        - {text: "2", why: Oslo was overwritten. A table has only the current row to join.}
        - {text: "0", why: "A change in `members` updates the result, just as one in `homes` does."}
        - {text: "1", why: One row on each side makes one pair.}
      answer: 3
    say: So however often either row has changed, each key has at most one row in the table `profiles`.
    light: [{store: homes, key: alice}, {store: members, key: alice}, {store: profiles, key: alice}]
    expect: {profiles: [{key: alice, value: "Rome, gold"}]}
    expect-rows: {profiles: [{key: alice, value: "Rome, gold"}]}
  - send: {topic: members, key: bob, value: silver}
    say: Bob has a tier and no city. That is not enough for an inner join.
    light: {store: members, key: bob, note: no partner}
    expect: {profiles: []}
  - send: {topic: members, key: alice, value: null}
    ask:
      question: Alice's membership is deleted, but she still has a city. What does the inner join emit?
      choices:
        - {text: Nothing, why: Then the result would go on saying that she is gold.}
        - {text: A tombstone, why: "The pair no longer exists, so its row must be deleted."}
        - {text: "Rome, null", why: A left or outer join would. An inner join needs both rows.}
      answer: 2
    say: Deletes flow through. The result is always what you would get by joining the two tables afresh.
    light: {store: profiles, key: alice, note: deleted}
    expect: {profiles: [{key: alice, value: null}]}
    expect-rows: {profiles: []}
  - compare: Outer join
    say: >-
      An **outer** join needs only one of the two rows, and gets null for the other. So it still has alice, and it has
      had bob since his tier came.
    light: {store: profiles, compared: true}
  - send: {topic: homes, key: alice, value: null}
    compare: none
    say: >-
      Back in the inner join, alice's city goes too. `members` has no row for her, so there was no result to
      delete, and nothing is sent.
    light: {store: homes, key: alice}
    expect: {profiles: []}
  - send: {topic: homes, key: bob, value: Lima}
    say: Bob's tier has waited in its store all this time. A row waits for as long as it takes.
    light: [{store: homes, key: bob}, {store: members, key: bob}, {store: profiles, key: bob}]
    expect: {profiles: [{key: bob, value: "Lima, silver"}]}
    expect-rows: {profiles: [{key: bob, value: "Lima, silver"}]}
try:
  do: >-
    Set `join` to left, under the picture. A left join needs only the row in `homes`: who gets a row with a null in it?
  until: [{topic: profiles, key: alice, value: "Rome, null"}, {topic: profiles, key: bob, count: 1}]
  then: Only alice, while she has a city and no tier. Bob's tier alone makes nothing.
rule: Either table triggers the join. Inner needs both rows, left needs the left one, and outer needs either.
