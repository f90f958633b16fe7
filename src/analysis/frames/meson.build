analysis_sources += files(
  'figures.c',
  'frames.c',
  'percentile.c',
  'shape.c',
)
