id: feature-scaling
title: Feature scaling
description: |
  How to put features on a common scale, and how to do it without fooling yourself.
  For a first course in machine learning. A basic calculator is all you need.

topics:
  - id: fit-and-transform
    title: Fit and transform
    lesson: |
      A standard scaler does two separate jobs.

      - **Fitting** learns each feature's mean $\mu$ and standard deviation (SD) $\sigma$ from the
        training rows, and saves them.
      - **Transforming** applies the saved numbers to any row, old or new. It learns nothing.

      $$z = \frac{x - \mu}{\sigma}$$

      Think of fitting as making a ruler, and of transforming as measuring with it. You make one
      ruler and measure everything with that.

      The scaler's SD divides by $n$ (ddof = 0). A sample SD divides by $n - 1$ (ddof = 1) and gives
      other scores, so always say which you mean.

      ## Worked example

      Two students, A and B, are the training rows. Each has a quiz score and minutes of study.
      Which of them is more like a third student, NEW?

      | | Score | Minutes |
      |---|--:|--:|
      | A | 70 | 60 |
      | B | 80 | 180 |
      | NEW | 79 | 100 |

      **Fit on A and B.** The scores have mean 75 and SD 5. The minutes have mean 120 and SD 60.
      NEW takes no part in this.

      **Transform all three.** A becomes (−1, −1) and B becomes (1, 1). NEW becomes

      $$\left(\frac{79 - 75}{5}, \frac{100 - 120}{60}\right) = \left(0.8, -\frac{1}{3}\right)$$

      **Measure the distances** from NEW, in a straight line.

      | | To A | To B | Nearest |
      |---|--:|--:|:-:|
      | Raw | 41.000 | 80.006 | A |
      | Standardised | {{ fixed(distance([0.8, -1/3], [-1, -1]), 3) }} | {{ fixed(distance([0.8, -1/3], [1, 1]), 3) }} | B |

      In raw units the minutes drown out the scores. Once both are counted in SDs, NEW's score,
      which is almost B's, gets its say.

      A toy example like this teaches a method. It is no basis for decisions about real students.

      ## Split first

      Test rows stand in for data that you have not seen yet, so set them aside before you fit.
      There are two ways to get this wrong, and they do different harm.

      - **A second scaler, fitted on the test rows,** puts the two sets on different rulers. The same
        raw value then means one thing in training and another in testing.
      - **One scaler, fitted on all the rows,** leaks the test rows into the fit. The test is no
        longer a test on unseen data.

      The training rows come out with mean 0 and SD 1, because the ruler was made from them. Other
      rows need not.

    questions:
      - id: what-fit-learns
        title: What fitting learns
        type: choice
        level: concept
        cases:
          - {rows: students, features: quiz score and minutes of study, target: who passes}
          - {rows: flats, features: floor area and age, target: the rent}
          - {rows: fruits, features: weight and colour score, target: the kind of fruit}
          - {rows: cars, features: mileage and engine size, target: the price}
        first: {rows: students}
        prompt: |
          You want to predict {{ target }} from {{ features }}. You fit a standard scaler on the
          {{ rows }} in your training set. What does the scaler learn?
        choices:
          - text: A mean and an SD for each feature
            correct: true
          - text: One mean and one SD for the whole table
            mistake: Pooled the features
            feedback: The features have different units, so each gets a mean and an SD of its own.
          - text: A mean and an SD for each row
            mistake: Mixed up rows and columns
            feedback: A scaler works down each column. A mean across one row would mix different units.
          - text: How well each feature predicts the target
            mistake: Mixed up the scaler and the model
            feedback: That is the model's job. The scaler makes no use of the target.
        hints:
          - Which numbers does $z = (x - \mu) / \sigma$ need, apart from $x$?
        solution: |
          Fitting works down each column of the training rows and saves its mean and its SD. With two
          features, that is four numbers. Transforming then uses those same four for every row.

      - id: fit-parameters
        title: Fit a scaler by hand
        type: parts
        level: concept
        variables:
          # Every pattern sums to 0, so the mean is a whole number.
          pattern: choice([[-1, -1, 1, 1], [-3, -1, 1, 3], [-2, -1, 1, 2], [-2, 0, 1, 1], [-1, -1, 0, 2], [-3, 0, 1, 2]])
          train: randint(30, 80) + randint(2, 6) * pattern
          mu: mean(train)
          squares: (train - mu)^2
          sigma: sqrt(mean(squares))
        first: {train: [60, 60, 80, 80]}
        prompt: |
          A standard scaler is fitted on four training scores: **{{ train }}**.

          Which mean and SD does it save? The scaler divides by $n$ (ddof = 0).
        parts:
          - type: number
            label: Mean
            answer: mu
            mistakes:
              - name: Skipped the division
                answer: sum(train)
                feedback: That is the total. Divide it by the number of scores, 4.
          - type: number
            label: SD
            answer: sigma
            mistakes:
              - name: Divided by n − 1 instead of n
                answer: sqrt(sum(squares) / 3)
                feedback: That is the sample SD, which divides by 3. The scaler divides by n = 4.
              - name: Skipped the square root
                answer: mean(squares)
                feedback: That is the variance. The SD is its square root.
        hints:
          - Find the mean, then how far each score lies from it.
          - Square those four deviations, average the squares, and take the square root.
        solution: |
          The mean is {{ sum(train) }} ÷ 4 = **{{ mu }}**.

          {{ table(['Score', 'Deviation', 'Squared'], train, train - mu, squares, across=true) }}

          The squares add up to {{ sum(squares) }}, so the variance is {{ sum(squares) }} ÷ 4 =
          {{ mean(squares) }}. The SD is its square root, **{{ round(sigma, 2) }}**.

      - id: transform-value
        title: Transform a new value
        type: number
        level: application
        variables:
          mu: randint(30, 90)
          sigma: choice([2, 4, 5, 8, 10])
          x: mu + choice([-1, 1]) * randint(1, 3 * sigma)
          z: (x - mu) / sigma
        first: {mu: 20, sigma: 5, x: 10}
        prompt: |
          A standard scaler saved a mean of {{ mu }} and an SD of {{ sigma }} from its training rows.
          A new row has the value **{{ x }}**. What does the scaler turn it into?
        answer: z
        mistakes:
          - name: Subtracted the wrong way round
            answer: -z
            feedback: Take the mean from the value. Below the mean is negative, and above it is positive.
          - name: Divided by the variance
            answer: z / sigma
            feedback: You divided by {{ sigma^2 }}, the variance. Divide by the SD, {{ sigma }}.
          - name: Skipped the division
            answer: x - mu
            feedback: That is the deviation from the mean in raw units. Divide by the SD to count it in SDs.
          - name: Skipped the centring
            answer: x / sigma
            feedback: Subtract the saved mean before you divide.
        hints:
          - How far is {{ x }} from the saved mean, and on which side?
          - Now count that gap in SDs.
        solution: |
          Subtract the saved mean, then divide by the saved SD.

          $$z = \frac{{{ x }} - {{ mu }}}{{ sigma }} = {{ z }}$$

          The value lies {{ abs(z) }} {{ 'SD' if abs(z) == 1 else 'SDs' }}
          {{ 'below' if z < 0 else 'above' }} the training mean. The saved numbers do not change.

      - id: which-rows-fit
        title: Which rows make the ruler?
        type: choice
        level: application
        cases:
          - {who: A tutor, rows: students}
          - {who: A letting agent, rows: flats}
          - {who: A grower, rows: fruits}
          - {who: A garage, rows: cars}
        variables:
          train: 40 * randint(2, 10)
          test: train / 4
          later: randint(5, 15)
        first: {who: A tutor, train: 80, later: 12}
        prompt: |
          {{ who }} has records of {{ train + test }} {{ rows }}, trains a model on {{ train }} of them
          and keeps {{ test }} to test it. Then {{ later }} new {{ rows }} need predictions.

          Every row is standardised before the model sees it. Which rows should set the mean and SD
          that are used on the {{ test }} test rows?
        choices:
          - text: The {{ train }} training rows alone
            correct: true
          - text: The {{ test }} test rows themselves
            mistake: Refitted on the test rows
            feedback: That makes a second ruler. The model learnt what values mean on the training ruler.
          - text: The {{ train + test }} training and test rows
            mistake: Let test rows into the fit
            feedback: The test rows would then help to prepare the model that they are meant to test.
          - text: All {{ train + test + later }} rows, old and new
            mistake: Let test rows into the fit
            feedback: More rows seem better, but test rows and new rows must stay unseen until the model is built.
        hints:
          - The test rows are a rehearsal for the new rows. What is known before either arrives?
        solution: |
          Fit once, on the {{ train }} training rows. Then transform the training rows, the {{ test }}
          test rows and the {{ later }} new rows with those saved numbers. Every row is on one ruler,
          and the test rows had no say in it.

      - id: fitted-column
        title: The training column, once scaled
        type: parts
        level: interpretation
        cases:
          - {feature: quiz scores, mu: 72, sigma: 9}
          - {feature: study times, mu: 115, sigma: 40}
          - {feature: fruit weights, mu: 135, sigma: 17}
          - {feature: floor areas, mu: 64, sigma: 21}
        first: {feature: quiz scores}
        prompt: |
          A training column of {{ feature }} has mean {{ mu }} and SD {{ sigma }}. You fit a standard
          scaler on it, then transform that same column.

          What are the mean and SD of the result? Every SD here divides by $n$ (ddof = 0).
        parts:
          - type: choice
            label: Mean
            shuffle: false
            choices:
              - {text: About 0, correct: true}
              - text: About 0.5
                mistake: Mixed up the scalers
                feedback: Standardising does not squeeze values into 0 to 1. It puts the mean at 0.
              - text: Still {{ mu }}
                mistake: Skipped the centring
                feedback: Transforming takes {{ mu }} from every value, so it takes {{ mu }} from their mean.
          - type: choice
            label: SD
            shuffle: false
            choices:
              - text: About 0
                mistake: Mixed up centre and spread
                feedback: An SD of 0 would mean that all the values had become equal. They still differ.
              - {text: About 1, correct: true}
              - text: Still {{ sigma }}
                mistake: Skipped the division
                feedback: Transforming divides every deviation by {{ sigma }}, so it divides the SD too.
        hints:
          - Take the two steps in turn. What does subtracting {{ mu }} do? What does dividing by {{ sigma }} do?
        solution: |
          Subtracting {{ mu }} moves the mean to **0** and leaves the SD at {{ sigma }}. Dividing by
          {{ sigma }} keeps the mean at 0 and makes the SD **1**. A computer may be out by a tiny
          rounding error, hence "about".

          This is promised only for the rows that the scaler was fitted on, and only if the column is
          not constant.

      - id: shifted-group
        title: A new group's mean
        type: choice
        level: interpretation
        variables:
          shift: choice([-0.9, -0.7, -0.5, -0.4, 0.4, 0.6, 0.8, 1.1])
          side: "'above' if shift > 0 else 'below'"
        first: {shift: 0.6}
        prompt: |
          A standard scaler was fitted on last year's quiz scores. You use it to transform this year's,
          and their scaled mean is **{{ shift }}**. Does that prove that there is a bug?
        choices:
          - text: No, this year's scores may really be {{ 'higher' if shift > 0 else 'lower' }}
            correct: true
          - text: Yes, a scaled column always has a mean of 0
            mistake: Expected new rows to have mean 0
            feedback: Only the rows that the scaler was fitted on are sure to have mean 0.
          - text: Yes, the scaler should have been fitted again
            mistake: Refitted on the test rows
            feedback: Fitting again would force the mean to 0, and so hide any real change between the years.
          - text: No, only a mean beyond ±3 would prove a bug
            mistake: Expected scaled values to be bounded
            feedback: No size of mean proves a bug. A very different group can lie many SDs away.
        hints:
          - Whose mean was subtracted from this year's scores?
        solution: |
          No. The scaler subtracted last year's mean, so {{ shift }} says that this year's average is
          {{ abs(shift) }} training SDs {{ side }} last year's. The group may differ, or the quiz, or it
          may be chance. It is worth a look, but a correct scaler can give exactly this.

      - id: explain-divisor
        title: Why state the divisor?
        type: written
        level: concept
        prompt: |
          Two classmates standardise the scores 60, 60, 80, 80. One turns 80 into 1, and the other turns
          it into 0.87. Neither has slipped in the arithmetic.

          Explain how that can be, and why a question should say whether its SD divides by $n$ or by $n - 1$.
        example: |
          Both found a mean of 70 and squared deviations that add up to 400. One divided by n = 4 and
          got an SD of 10. The other divided by n − 1 = 3 and got 11.55. So 80 becomes 10 ÷ 10 = 1 for
          the first and 10 ÷ 11.55 = 0.87 for the second.

          Both conventions are in use, so you cannot check or reproduce a score unless you know which
          was meant. The gap shrinks as the number of rows grows.
        checklist:
          - I said that the two divisors give different SDs, and so different scores.
          - I showed it with numbers, such as SDs of 10 and 11.55.
          - I did not call either convention wrong.

      - id: explain-new-group
        title: Must a new group be centred?
        type: written
        level: interpretation
        prompt: |
          You transform a new group of students with a scaler that was fitted on the training rows.
          Must the new group come out with mean 0 and SD 1? Explain, with a small example.
        example: |
          No. The scaler uses the training mean and SD, so only the training rows are sure to come out
          at 0 and 1. Say it saved a mean of 70 and an SD of 10. New scores of 80 and 90 become 1 and 2,
          with mean 1.5 and SD 0.5 (ddof = 0).

          That tells me that these students scored higher than the training group, and closer together.
          Fitting again on them would hide both facts.
        checklist:
          - I said that the saved numbers come from the training rows.
          - I gave an example in which the new mean is not 0.
          - I did not treat a shifted mean as proof of a bug.
