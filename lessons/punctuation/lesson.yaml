format: 1
title: "Punctuation: acting without a record"
summary: A processor can keep its own store, and have Kafka call it by stream time or by the wall clock.
topology: Batches.java
params: {clock: STREAM_TIME}
topics:
  clicks: {}
  totals: {value: long}
view: dataflow
variants:
  - {name: Stream time, params: {clock: STREAM_TIME}}
  - {name: Wall clock, params: {clock: WALL_CLOCK_TIME}}
intro: >-
  This time we write the window ourselves. A **processor** counts clicks in its own store, one row for every 5 minutes. A
  **punctuator**, which Kafka calls every 5 minutes of stream time, sends the rows that have ended.
steps:
  - send: {topic: clicks, key: ann, value: at 10:01, at: 10:01}
    say: >-
      Kafka calls `process` for each record, and ours only writes to its store. The very first record also sets off the
      punctuator, which finds no ended window.
    light: [{store: counts, key: "10:00", note: the window from 10:00}, {code: counts.get}, {code: counts.put}]
    expect: {totals: []}
  - send: {topic: clicks, key: bob, value: at 10:03, at: 10:03}
    say: >-
      The same window, so the same row. Calls by stream time are due at round times, 10:00, 10:05 and so on, and the
      next is at 10:05.
    light: {code: context.schedule}
    expect: {totals: []}
    expect-rows: {counts: [{key: "10:00", value: 2}]}
  - send: {topic: clicks, key: ann, value: at 10:06, at: 10:06}
    say: This click takes stream time past 10:05, so Kafka calls the punctuator. It forwards the ended window, and deletes its row.
    light: [{topic: totals, key: "10:00", note: sent by the punctuator}, {code: context.forward}, {code: counts.delete}]
    expect: {totals: [{key: "10:00", value: 2}]}
  - compare: Wall clock
    say: >-
      The wall-clock run is the same code, but with `WALL_CLOCK_TIME`. Its calls come every 5 minutes from its start,
      which here happens to give round times too. So far the two agree.
    light: [{store: counts, key: "10:05"}, {store: counts, key: "10:05", compared: true}]
  - wait: 1h
    ask:
      question: An hour passes with no clicks. Which run sends the window from 10:05?
      choices:
        - {text: Both, why: "Stream time moves only with records. It is still 10:06."}
        - {text: Only the wall clock's, why: Its punctuator is called with or without records.}
        - {text: Neither, why: A wall-clock punctuator needs no record.}
      answer: 2
    say: >-
      By stream time the last window is stuck, just as it was behind `suppress`. The wall clock gets it out: here after
      one jump of an hour, and in a running application within 5 minutes of the window's end.
    light: [{store: counts, key: "10:05", note: stuck}, {topic: totals, key: "10:05", note: sent, compared: true}]
    expect: {totals: []}
  - send: {topic: clicks, key: bob, value: at 10:08, at: 10:08}
    ask:
      question: >-
        A click from 10:08 was delayed by that hour. The wall-clock run has sent that window, and deleted its row. What
        does it do with the click?
      choices:
        - {text: Drops it as too late, why: Kafka drops nothing for lateness before your processor.}
        - {text: Starts a new row, why: "There is no row, so our code starts a new one."}
        - {text: Corrects the total, why: Our code has forgotten the total that it sent.}
      answer: 2
    say: The other run has both clicks in one row, and is still waiting.
    light: [{store: counts, key: "10:05", note: whole}, {store: counts, key: "10:05", note: starts again, compared: true}]
    expect: {totals: []}
    expect-rows: {counts: [{key: "10:05", value: 2}]}
  - wait: 5m
    say: >-
      So that window goes out twice, each time as 1. A processor has no grace and drops nothing as late, unless you
      write that yourself.
    light: [{store: counts, key: "10:05", note: "whole this time, but stuck"}, {topic: totals, key: "10:05", note: "1 and 1, never 2", compared: true}]
    expect: {totals: []}
try:
  do: "Get the last window out by stream time: send any click with the time `10:10`."
  until: [{topic: totals, key: "10:05", value: 2}]
  then: That is the other cure. A producer that sends a heartbeat to every partition keeps stream time moving.
rule: A stream-time punctuator runs only when records move time on. A wall-clock one runs anyway, whether or not the data is complete.
