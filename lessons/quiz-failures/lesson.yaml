format: 1
title: "Quiz: when things fail"
summary: Three questions on a topology that you have not seen.
topology: Parcels.java
topics:
  scans: {}
view: state
panels:
  - {log: scans}
  - {store: latest}
  - {store: stops}
  - {log: duality-latest-changelog}
  - {log: duality-stops-changelog}
intro: A parcel is scanned at each stop. `latest` keeps where it is, and `stops` counts its scans. The guarantee is the default, and the cache is off.
steps:
  - send: {topic: scans, key: box-1, value: Oslo}
    say: The first scan. Nothing is committed yet.
  - send: {topic: scans, key: box-1, value: Rome}
    say: The second scan.
  - crash: {instance: 1}
    ask:
      question: The instance crashes, and starts again. Which store ends up wrong?
      choices:
        - {text: latest, why: "It goes back to Oslo for a moment, and ends on Rome again."}
        - {text: stops, why: Counting a scan twice changes the count.}
        - {text: Both, why: Keeping the latest value ends the same however often it is repeated.}
      answer: 2
    say: Both scans are processed again. Replacing a value is safe to repeat, and adding to one is not.
    light: {store: stops, key: box-1, note: should be 2}
    expect-rows: {latest: [{key: box-1, value: Rome}], stops: [{key: box-1, value: 4}]}
  - deploy: {config: {processing.guarantee: exactly_once_v2}}
    ask:
      question: You stop cleanly, which commits, and deploy the same code with exactly-once. What does `stops` hold then?
      choices:
        - {text: "2", why: Nothing is read again.}
        - {text: "4", why: The store is restored from the changelog as it stands.}
      answer: 2
    say: The new guarantee holds from now on, and mends nothing that went before.
    light: {store: stops, key: box-1, note: still wrong}
    expect-rows: {stops: [{key: box-1, value: 4}]}
  - reset: all
    ask:
      question: You reset the application, start it, and let it catch up. What does `stops` hold then?
      choices:
        - {text: "0", why: "The state is wiped, but the scans are then read again."}
        - {text: "2", why: The input has each scan once.}
        - {text: "4", why: The changelog that held the 4 is deleted.}
      answer: 2
    say: The duplicates were never in the input, so a table that is built from it anew is right.
    light: {store: stops, key: box-1, note: right again}
    expect-rows: {stops: [{key: box-1, value: 2}]}
try:
  do: Scan `box-2` somewhere, and crash the instance so that it restarts. How often is the scan counted now?
  until: [{store: stops, key: box-2, value: 1}]
  then: Once. Under exactly-once it stays so, whenever the crash comes.
rule: As long as the input is kept, a table can be built from it again.
