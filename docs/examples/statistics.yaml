id: first-statistics
title: First statistics
description: Intervals, lines and tables, with new data each time.

topics:
  - id: intervals
    title: Confidence intervals
    lesson: |
      When the SD is estimated from the sample, an interval for the mean uses the $t$ distribution
      with $n - 1$ degrees of freedom:

      $$\bar{x} \pm t^* \frac{s}{\sqrt{n}}$$

      Since $s$ is itself uncertain, $t^*$ is larger than the normal quantile.

    labs:
      - id: width
        title: What narrows an interval?
        intro: The sample SD is 10. How large a sample halves the margin?
        inputs:
          n: {type: slider, label: Sample size, min: 3, max: 60, value: 10}
          level: {type: menu, label: Confidence (%), options: [90, 95, 99], value: 95}
        variables:
          p: (1 + level / 100) / 2
          t: t_quantile(p, n - 1)
          margin: t * 10 / sqrt(n)
        text: |
          Here $t^* = {{ fixed(t, 2) }}$, against {{ fixed(norm_quantile(p), 2) }} for the normal
          distribution. The margin of error is {{ fixed(margin, 2) }}.
        figures:
          ends:
            type: dots
            values: [50 - margin, 50 + margin]
            x_range: [-10, 110]
            x_marks: [{at: 50, label: sample mean}]
            alt: The interval runs from {{ fixed(50 - margin, 1) }} to {{ fixed(50 + margin, 1) }}.

    questions:
      - id: t-interval
        type: parts
        level: application
        variables:
          n: randint(6, 20)
          xbar: uniform(40, 90, decimals=1)
          s: uniform(4, 12, decimals=1)
          t: t_quantile(0.975, n - 1)
          margin: t * s / sqrt(n)
        first: {n: 10, xbar: 50, s: 6}
        prompt: |
          A sample of {{ n }} has a mean of {{ xbar }} and an SD of {{ s }}. At 95% confidence the
          margin of error is [[1]], so the interval for the mean runs from [[2]] to [[3]].
        parts:
          - type: number
            label: Margin
            answer: margin
            mistakes:
              - name: Used the normal quantile
                answer: norm_quantile(0.975) * s / sqrt(n)
                feedback: The SD is estimated, so use $t$ with {{ n - 1 }} degrees of freedom, not 1.96.
          - {type: number, label: Lower end, answer: xbar - margin}
          - {type: number, label: Upper end, answer: xbar + margin}
        hints:
          - With {{ n - 1 }} degrees of freedom, $t^* = {{ fixed(t, 4) }}$.
        solution: |
          $${{ fixed(t, 4) }} \times \frac{{ s }}{\sqrt{{ n }}} = {{ fixed(margin, 2) }}$$

          Take that from {{ xbar }}, and add it to {{ xbar }}.

  - id: two-variables
    title: Two variables
    lesson: |
      The least-squares line has the slope

      $$b = \frac{\sum (x - \bar{x})(y - \bar{y})}{\sum (x - \bar{x})^2}$$

      In a table of counts, independence would give each cell its row total times its column total,
      divided by the grand total.

    questions:
      - id: slope-from-a-table
        type: number
        level: application
        variables:
          hours: sort(sample(range(1, 11), 5))
          marks: 40 + randint(2, 5) * hours + randint(-6, 6, n=5)
          sxy: sum((hours - mean(hours)) * (marks - mean(marks)))
          sxx: sum((hours - mean(hours))^2)
          syy: sum((marks - mean(marks))^2)
        prompt: |
          Five students reported their hours of revision.

          {{ table(["Hours", "Mark"], hours, marks, across=true) }}

          What is the slope of the least-squares line that predicts the mark from the hours?
        answer: sxy / sxx
        unit: marks per hour
        mistakes:
          - name: Swapped the variables
            answer: sxy / syy
            feedback: That line predicts hours from marks. Divide by the spread of the hours.
        solution: |
          $$b = \frac{{ sxy }}{{ sxx }} = {{ fixed(sxy / sxx, 2) }}$$

      - id: expected-counts
        type: parts
        level: application
        variables:
          treated: 10 * randint(3, 9)
          control: 10 * randint(3, 9)
          total: treated + control
          better: randint(20, total - 20)
          corner: treated * better / total
        prompt: |
          Fill in the counts to expect if getting better is independent of treatment.

          | Group | Better | Not better | Total |
          |---|---|---|---|
          | Treated | [[1]] | [[2]] | {{ treated }} |
          | Control | [[3]] | [[4]] | {{ control }} |
          | Total | {{ better }} | {{ total - better }} | {{ total }} |
        parts:
          - {type: number, label: Treated and better, answer: corner, decimals: 1}
          - {type: number, label: Treated and not better, answer: treated - corner, decimals: 1}
          - {type: number, label: Control and better, answer: better - corner, decimals: 1}
          - {type: number, label: Control and not better, answer: control - better + corner, decimals: 1}
        solution: |
          The first cell is ${{ treated }} \times {{ better }} / {{ total }} = {{ fixed(corner, 1) }}$.
          The others follow from the totals.

      - id: read-a-scatter-plot
        type: multi
        level: interpretation
        variables:
          xs: sort(sample(range(1, 30), 12))
          ys: 50 + choice([-1, 1]) * xs + randint(-6, 6, n=12)
          r: cor(xs, ys)
        require:
          - abs(r) > 0.6
          - abs(max(ys) - 70) > 2
        figures:
          plot:
            type: scatter
            x: xs
            y: ys
            x_title: Day
            y_title: Sales
            alt: Sales of {{ ys }} on days {{ xs }}.
        prompt: Which statements does the plot support?
        choices:
          - {text: The correlation is positive, correct: r > 0}
          - {text: The least-squares line slopes down, correct: r < 0}
          - text: Sales were above 70 on at least one day
            correct: max(ys) > 70
          - text: The passing days cause the change in sales
            mistake: Takes correlation for cause
            feedback: A plot shows that two things move together, and not why.
        solution: The correlation is {{ fixed(r, 2) }}, and the highest sales are {{ max(ys) }}.
