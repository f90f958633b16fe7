analysis_sources = []
subdir('frames')
subdir('probe')
