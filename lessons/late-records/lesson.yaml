format: 1
title: Late records and grace
summary: A join takes out-of-order records even with no grace. What counts is whether the partner is still in its store.
topology: AdClicks.java
params: {window: 5m, grace: 0s}
topics:
  views: {}
  clicks: {}
  pairs: {}
view: time
variants:
  - {name: No grace, params: {grace: 0s}}
  - {name: 15 minutes of grace, params: {grace: 15m}}
intro: >-
  A click joins the view of the same ad within 5 minutes. There is no **grace**, and the records come from phones with a
  poor signal, so they arrive out of order.
steps:
  - send: {topic: views, key: tea, value: v1, at: 10:00}
    say: "Here each record is stamped with its **event time**: when it happened, not when it arrived."
    expect: {pairs: []}
  - send: {topic: views, key: jam, value: v2, at: 10:08}
    say: Stream time moves on to 10:08. The first view's window ended at 10:05, and there is no grace.
    light: {topic: views, value: v1, note: its window ended at 10:05}
    expect: {pairs: []}
  - send: {topic: clicks, key: tea, value: c1, at: 10:02}
    ask:
      question: A click from 10:02 arrives at stream time 10:08, and there is no grace. Does it join the view from 10:00?
      choices:
        - text: No, it is dropped as late
          why: This inner join never turns a record away for being late. It looks in the other store first.
        - {text: Yes, why: "They are 2 minutes apart, and the view is still stored."}
      answer: 2
    say: >-
      Even with no grace, the views' store keeps a whole window's width, 5 minutes either way. That is 10 minutes behind
      its newest view.
    light: {topic: views, value: v1, note: still stored}
    expect: {pairs: [{key: tea, value: v1+c1, at: 10:02}]}
  - send: {topic: views, key: rice, value: v3, at: 10:12}
    ask:
      question: A view of another ad arrives, from 10:12. What happens to v1, from 10:00?
      choices:
        - {text: "Nothing: it has a different key", why: "Any newer view moves the store on, whatever its key."}
        - {text: It expires from the store, why: It is now more than 10 minutes behind the newest view.}
      answer: 2
    say: 10:12 minus 10 minutes is 10:02, and the views' store keeps only what is after that.
    expect: {pairs: []}
  - send: {topic: clicks, key: tea, value: c2, at: 10:03}
    say: >-
      This click is 3 minutes from v1, well inside the window, but there is no v1 left to find. That is what grace is
      for: it makes the stores keep their records longer.
    expect: {pairs: []}
  - send: {topic: clicks, key: milk, value: c3, at: 10:25}
    say: >-
      Each store goes by its own newest record. This click makes the clicks' store forget everything up to 10:15, and
      the views stay.
    expect: {pairs: []}
  - send: {topic: clicks, key: jam, value: c4, at: 10:09}
    ask:
      question: A click on jam from 10:09 is 16 minutes behind stream time. Does it join v2, from 10:08?
      choices:
        - {text: Yes, why: No newer view has pushed v2 out of the views' store.}
        - {text: "No, it is far too late", why: Stream time does not decide this. What the other side's store holds does.}
      answer: 1
    say: >-
      It joins, though it is too old to be kept in its own store. With too little grace, results depend on what else
      happened to arrive.
    expect: {pairs: [{key: jam, value: v2+c4, at: 10:09}]}
  - send: {topic: views, key: jam, value: v4, at: 10:10}
    say: >-
      This view is a minute from c4, but c4 is not in the clicks' store, so the pair is lost. Set grace to the longest
      delay that you expect.
    expect: {pairs: []}
  - compare: 15 minutes of grace
    say: >-
      With 15 minutes of grace, the stores still have v1 and c4 when their partners come. Both lost pairs are found.
    light: [{topic: pairs, value: v1+c2, compared: true}, {topic: pairs, value: v4+c4, compared: true}]
try:
  do: Raise `grace` a minute at a time, under the picture. How much does c2, the click at 10:03, need?
  until: [{topic: pairs, value: v1+c2}]
  then: Three minutes will do. The store then reaches back 13 minutes from 10:12, which keeps v1.
rule: A late record joins if its partner is still stored. Grace keeps records stored for longer.
