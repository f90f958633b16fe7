analysis_sources += files(
  'figures.c',
  'frames.c',
  'histogram.c',
  'percentile.c',
  'plot.c',
)
