analysis_sources += files(
  'estimate.c',
  'footage.c',
  'limit.c',
  'match.c',
  'motion.c',
  'opening.c',
  'round_rate.c',
  'turns.c',
  'verdict.c',
)
