analysis_sources += files(
  'estimate.c',
  'footage.c',
  'limit.c',
  'match.c',
  'motion.c',
  'opening.c',
  'parting.c',
  'physics_findings.c',
  'round_rate.c',
  'shift.c',
  'turns.c',
  'verdict.c',
)
