format: 1
title: "Quiz: time"
summary: Three questions on a topology that you have not seen, which raises an alarm after failed logins.
topology: Alarms.java
topics:
  failed-logins: {}
  alarms: {}
view: time
intro: >-
  A new topology counts each user's failed logins in tumbling windows of 10 minutes, with 2 minutes of grace. A count of
  two or more goes to `alarms`. There is no `suppress`, and no record cache.
steps:
  - send: {topic: failed-logins, key: ann, value: phone, at: 10:08}
    say: One failure is no cause for alarm.
    expect: {alarms: []}
  - send: {topic: failed-logins, key: ann, value: laptop, at: 10:11}
    ask:
      question: Ann fails again at 10:11, three minutes later. Is there an alarm?
      choices:
        - {text: "Yes, two in 10 minutes", why: A sliding window would see that. Tumbling windows sit on a fixed grid.}
        - {text: "Yes, thanks to grace", why: Grace keeps a window open longer. It does not make it wider.}
        - {text: "No", why: "The boundary at 10:10 lies between them, so each window has one."}
      answer: 3
    say: For "twice in any 10 minutes", this code should have used sliding windows.
    light: {store: failures, key: ann}
    expect: {alarms: []}
  - wait: 5m
    ask:
      question: >-
        Ann's first window ends at 10:10, with 2 minutes of grace. Nobody logs in until the wall clock says 10:16. Is
        that window closed then?
      choices:
        - {text: "Yes, since 10:12", why: The wall clock closes no window.}
        - {text: "No", why: "Stream time is still 10:11."}
      answer: 2
    say: The window is still in grace, and stays so until a record moves stream time on.
    light: {store: failures, key: "ann@10:00–10:10", note: closes at stream time 10:12}
  - send: {topic: failed-logins, key: ann, value: tablet, at: 10:09}
    say: >-
      So a failure from 10:09, which arrives only now, still counts. With no `suppress`, the new count raises the alarm
      at once.
    light: {topic: alarms, key: ann}
    expect: {alarms: [{key: ann, value: 2 failures}]}
  - send: {topic: failed-logins, key: bob, value: phone, at: 10:25}
    ask:
      question: >-
        Bob's phone has a clock that runs fast, and stamps his failure 10:25. What does that do to ann's window from
        10:10 to 10:20?
      choices:
        - {text: "Nothing, it has another key", why: Stream time is not kept for each key.}
        - {text: It closes it, why: "Stream time passes 10:22, its end plus grace."}
        - {text: "Nothing, until the wall clock is there", why: Kafka believes a record's timestamp.}
      answer: 2
    say: One record from the future closes the windows of every key in its task.
    light: {store: failures, key: ann}
    expect: {alarms: []}
  - send: {topic: failed-logins, key: ann, value: watch, at: 10:13}
    say: So ann's next failure, at 10:13, finds its window closed. It is dropped, and there is no alarm.
    light: {store: failures, key: "ann@10:10–10:20", note: stays at 1}
    expect: {alarms: []}
    expect-dropped: [{key: ann, code: window-closed}]
try:
  do: Raise an alarm for `bob` with one more record. Which times will do?
  until: [{topic: alarms, key: bob}]
  then: Any from 10:20 up to, but not including, 10:30, which is the window of his first failure.
rule: A record's timestamp picks its window. Stream time says whether that window has closed.
