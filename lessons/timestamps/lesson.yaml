format: 1
title: Which time does a window use?
summary: The record's timestamp, unless an extractor gives another. Either is in milliseconds, and windows follow UTC.
topology: DailySales.java
params: {extractor: true}
topics:
  sales: {}
view: time
variants:
  - {name: With the extractor, params: {extractor: true}}
  - {name: No extractor, params: {extractor: false}}
intro: >-
  Sales are counted by the day. Each record has a timestamp, which its producer sets when it sends it. The record's value says
  when the sale was made, and our code reads that with a **timestamp extractor**.
steps:
  - send: {topic: sales, key: london, value: "3 Mar 06:00 UTC", at: 2026-03-03T06:00:00Z}
    say: This till sends each sale at once. The two times agree, so it does not matter which one Kafka uses.
    light: {store: per-day, key: london, note: 3 March}
  - send: {topic: sales, key: london, value: "3 Mar 16:00 UTC", at: 2026-03-04T09:00:00Z}
    ask:
      question: The till was offline. A sale made on 3 March is sent on 4 March. Which day counts it?
      choices:
        - {text: The day of the sale, why: "What the extractor returns replaces the record's timestamp, for every operator after it."}
        - {text: The day it was sent, why: That is what happens with no extractor.}
        - {text: Neither, why: "It is not late: that day's window is still open."}
      answer: 1
    say: The hollow dot is when it was sent. The window never sees that time, so 3 March has both its sales.
    light: [{topic: sales, value: "3 Mar 16:00 UTC", note: moved by the extractor}, {store: per-day, key: london, note: 3 March}, {code: withTimestampExtractor}]
  - compare: No extractor
    say: With no extractor, Kafka goes by the record's own timestamp. The same sale then counts for 4 March.
    light: [{store: per-day, key: london, note: both on 3 March}, {store: per-day, key: "london@2026-03-04T00:00:00Z–2026-03-05T00:00:00Z", note: 4 March, compared: true}]
  - send: {topic: sales, key: boston, value: "3 Mar 21:00 EST", at: 2026-03-04T02:00:00Z}
    compare: none
    ask:
      question: Boston, five hours behind UTC, makes a sale at 21:00 on its 3 March. Which day counts it?
      choices:
        - {text: The third of March, why: "A timestamp has no time zone. In UTC this is 02:00 on 4 March."}
        - {text: The fourth of March, why: "Daily windows run from midnight to midnight in UTC, where it is 02:00."}
        - {text: It depends on the server's zone, why: Kafka never asks the server for its time zone.}
      answer: 2
    say: >-
      Tumbling windows are counted off from the **epoch**, midnight UTC on 1 January 1970. For local days, use no
      window: put the local date in the key, and count by that.
    light: [{topic: sales, key: boston, note: "02:00 UTC"}, {store: per-day, key: boston, note: 4 March}]
  - send: {topic: sales, key: london, value: "1772618400", at: 2026-03-04T19:00:00Z}
    ask:
      question: A new till writes 10:00 on 4 March as 1772618400, in seconds. The extractor returns that number. What happens?
      choices:
        - {text: It counts for 4 March, why: "Kafka takes every timestamp as milliseconds, and does not guess."}
        - {text: The application stops, why: "It is a valid time, only not the one that was meant."}
        - {text: It is dropped as late, why: "As milliseconds it is 21 January 1970, and that day's window closed long ago."}
      answer: 3
    say: Seconds taken for milliseconds land in January 1970. If records vanish, look at their times first.
    light: [{topic: sales, value: "1772618400"}, {code: parseLong}]
    expect-dropped: [{key: london, code: window-closed}]
try:
  do: "Send that sale in milliseconds: the key `london`, and the value `1772618400000`."
  until: [{store: per-day, key: london, value: 1}]
  then: A thousand times as much is 4 March 2026. A real extractor would multiply this till's numbers by 1000.
rule: >-
  A window goes by the extractor's time, or else by the record's own. Either is in milliseconds since the epoch, in UTC.
