"""The joint rating: one belief about everyone's skill at once. `system` is the way in.

1. `beliefs`: a Kalman filter keeps every skill's mean, and their full covariance.
2. `bank`: eight such filters, for eight kinds of league, are blended by how well each has forecast.
3. `results` and `margins`: a result puts the gap in performance in a band, and a margin narrows it.
4. `traits`, `stats` and `strengths`: experience, stats and team size have effects that are learned too.
5. `roster`: only recent players are in the joint belief, so a game's cost does not grow with the league.
6. `trust`: opinions move each player's prior, as far as the games bear them out.

The constants were chosen with the six leagues of `benchmarks.forecasts` in view, and none for one alone.
"""
