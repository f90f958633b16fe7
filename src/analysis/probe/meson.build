analysis_sources += files(
  'footage.c',
  'limit.c',
  'match.c',
  'motion.c',
  'opening.c',
  'verdict.c',
)
