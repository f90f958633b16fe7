analysis_sources += files(
  'animation.c',
  'figures.c',
  'frames.c',
  'histogram.c',
  'percentile.c',
  'plot.c',
)
