id: test-course
title: Test course
timezone: UTC
topics:
  - id: basics
    title: Basics
    lesson: A standard score is $z = \frac{x - \mu}{\sigma}$.
    labs:
      - id: doubling
        title: Doubling
        inputs:
          n: {type: slider, label: Start, min: 1, max: 9, value: 3}
          again: {type: switch, label: Double it again}
        text: It becomes {{ n * (4 if again else 2) }}.
        figures:
          line: {type: dots, values: "[n, 2 * n]", alt: The number and its double}
    questions:
      - id: double
        type: number
        level: application
        variables: {n: "randint(3, 900)"}
        first: {n: 21}
        prompt: What is twice {{ n }}?
        answer: 2 * n
        mistakes:
          - {name: Halved it, answer: n / 2, feedback: That is half.}
        hints: [Add it to itself.]
        solution: The secret working gives {{ 2 * n }}.
      - id: colour
        type: choice
        level: concept
        prompt: What colour is grass?
        choices:
          - {text: Green, correct: true}
          - {text: Blue, mistake: Looked at the sky, feedback: Look down.}
          - Red
      - id: evens
        type: multi
        prompt: Which are even?
        choices: [{text: 2, correct: true}, {text: 4, correct: true}, 3]
      - id: word
        type: text
        prompt: Which method learns?
        answer: fit
      - id: steps
        type: parts
        level: interpretation
        variables:
          a: randint(10, 90)
          total: a + 1
        first: {a: 10}
        prompt: One more than {{ a }} is [[1]], which is [[3]] than before.
        parts:
          - {type: number, label: Sum, answer: total}
          - {type: number, label: Ten times that, answer: 10 * total}
          - {type: choice, label: Direction, choices: [{text: more, correct: true}, less]}
      - id: explain
        type: written
        prompt: Why split first?
        example: So that the test rows stay unseen.
  - id: later
    title: A later topic
    opens: 2099-01-01
    lesson: Not yet for students.
    labs:
      - {id: hidden, title: Hidden lab, inputs: {n: {type: number, label: N, value: 1}}, text: "It is {{ n }}."}
    questions:
      - {id: unopened, type: number, prompt: Not yet asked, answer: 1}
