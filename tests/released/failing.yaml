# A failure and an error, for the keys that report them.
- name: wrong
  tags: [example]
  you: {hand: [Opt]}
  expect: [{card: Opt}]
- name: unreadable
  you: {hand: [No Such Card]}
  expect: [{card: Opt}]
