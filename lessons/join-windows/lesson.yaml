format: 1
title: "Join windows: close enough in time?"
summary: Two events can join only if their keys are equal and their timestamps lie within a window of each other.
topology: RatedMovies.java
params: {window: 10m, grace: 0s, join: INNER}
topics:
  movies: {}
  ratings: {}
  rated: {}
view: time
variants:
  - {name: 5-minute window, params: {window: 5m}}
  - {name: "Left join, 5 minutes", params: {join: LEFT, window: 5m}}
intro: >-
  A stream has no current row to look up, so two streams are joined by **time**. `movies` says when a movie ends in a
  hall, and `ratings` has what viewers thought. A rating should meet the showing that is near it in time.
steps:
  - send: {topic: movies, key: Heat, value: hall A, at: 10:00}
    say: >-
      The shaded box is this record's **window**: it looks for partners within 10 minutes, and finds none. The join also
      stores the record, for partners still to come.
    light: {topic: movies, note: stored}
    expect: {rated: []}
  - send: {topic: ratings, key: Heat, value: 8★, at: 10:04}
    say: This rating has a window of its own. Hall A lies inside it and has the same key, so they join.
    expect: {rated: [{key: Heat, value: hall A 8★, at: 10:04}]}
  - send: {topic: ratings, key: Up, value: 7★, at: 10:06}
    say: Heat is near enough in time, but has another key. So this rating finds nothing.
    light: {topic: movies, key: Heat, note: another key}
    expect: {rated: []}
  - send: {topic: movies, key: Up, value: hall B, at: 10:08}
    ask:
      question: Up's record in `movies` arrives two minutes *after* its rating. Do they join?
      choices:
        - {text: "Yes", why: "The window reaches both ways, and either side can trigger."}
        - text: "No, the movie must be first"
          why: "That holds for a table. Here both sides are stored, and both look for partners."
      answer: 1
    say: Whichever record comes second makes the match. The result carries the later of the two timestamps.
    expect: {rated: [{key: Up, value: hall B 7★, at: 10:08}]}
  - send: {topic: ratings, key: Heat, value: 9★, at: 10:10}
    ask:
      question: >-
        Heat gets a rating exactly 10 minutes after hall A, which has already been matched once. Is there a result?
      choices:
        - {text: "No, the edge is outside", why: Both edges of a join window are inside it.}
        - text: "No, hall A is used up"
          why: A match removes nothing. A record joins every stored partner in its window.
        - {text: "Yes", why: A difference of exactly the window still counts.}
      answer: 3
    say: The edge is inclusive, and a record can match any number of times.
    expect: {rated: [{key: Heat, value: hall A 9★, at: 10:10}]}
  - send: {topic: ratings, key: Heat, value: 6★, at: 10:12}
    say: Twelve minutes is too many. The key is right, but an inner join says nothing about a miss.
    expect: {rated: []}
  - send: {topic: movies, key: Heat, value: hall C, at: 10:16}
    ask:
      question: Heat ends in another hall at 10:16. It has ratings at 10:04, 10:10 and 10:12. How many new results?
      choices:
        - {text: "1", why: "The join stores every rating, not just the latest for each key."}
        - {text: "2", why: "The ratings at 10:10 and 10:12 are within 10 minutes."}
        - {text: "3", why: "The rating at 10:04 is 12 minutes away."}
      answer: 2
    say: >-
      One record, two results: one for each pair. The window is not a fixed slot on the clock; every record has its own
      around it.
    expect: {rated: [{key: Heat, value: hall C 9★, at: 10:16}, {key: Heat, value: hall C 6★, at: 10:16}]}
try:
  do: The 6★ missed hall A by two minutes. Drag it back to 10:10, or widen `window` to 12 minutes.
  until: [{topic: rated, value: hall A 6★}]
  then: Only the distance between two timestamps counts.
rule: A record joins each stored record of the other side that has its key and lies inside its window, edges included.
