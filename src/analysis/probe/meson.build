analysis_sources += files(
  'footage.c',
  'limit.c',
  'match.c',
  'motion.c',
  'opening.c',
  'parting.c',
  'physics_findings.c',
  'round_rate.c',
  'shift.c',
  'verdict.c',
)
