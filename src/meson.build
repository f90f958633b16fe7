# What the shim and the command both link.
common_sources = files(
  'base/clock.c',
  'base/file.c',
  'base/objects.c',
  'base/power.c',
  'base/text.c',
  'ipc/film.c',
  'ipc/film_file.c',
  'ipc/layer.c',
  'ipc/page.c',
  'ipc/page_launch.c',
  'ipc/page_probe.c',
  'ipc/page_steering.c',
  'ipc/pause.c',
  'ipc/picture.c',
  'ipc/recent.c',
  'ipc/shm.c',
  'ipc/stats.c',
  'options/options.c',
  'options/overrides.c',
  'options/rate.c',
  'options/strangle.c',
  'options/table.c',
  'options/values.c',
  'options/variables.c',
  'time/bend.c',
  'time/debt.c',
  'time/dt_read.c',
  'time/election.c',
  'time/even.c',
  'time/forecast.c',
  'time/gate.c',
  'time/habits.c',
  'time/holdup.c',
  'time/limiter.c',
  'time/nudger.c',
  'time/pacer.c',
  'time/probe_clock.c',
  'time/samples.c',
  'time/spin.c',
  'time/stepper.c',
  'time/study.c',
  'time/timeline.c',
)

entropy_sources = files(
  'base/file.c',
  'base/objects.c',
  'base/text.c',
  'entropy/entropy.c',
)

subdir('analysis')
subdir('shim')
subdir('cli')
subdir('demo')
