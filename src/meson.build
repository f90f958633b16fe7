core_sources = files(
  'core/limiter.c',
  'core/logrow.c',
  'core/options.c',
  'core/pacer.c',
  'core/stats.c',
  'core/text.c',
  'core/timeline.c',
  'core/window.c',
)

os_sources = files(
  'os/clock.c',
  'os/page.c',
)

shim_sources = files(
  'shim/clocks.c',
  'shim/conds.c',
  'shim/delay.c',
  'shim/dlsym.c',
  'shim/dlsym_entry.S',
  'shim/egl.c',
  'shim/frame.c',
  'shim/gl.c',
  'shim/glx.c',
  'shim/locks.c',
  'shim/log.c',
  'shim/log_file.c',
  'shim/log_queue.c',
  'shim/log_system.c',
  'shim/message.c',
  'shim/next.c',
  'shim/objects.c',
  'shim/polls.c',
  'shim/process.c',
  'shim/route.c',
  'shim/session.c',
  'shim/sleeps.c',
  'shim/surface.c',
  'shim/syscall.c',
  'shim/wait.c',
)

cli_sources = files(
  'cli/child.c',
  'cli/demo.c',
  'cli/demo_meter.c',
  'cli/flags.c',
  'cli/help.c',
  'cli/launch.c',
  'cli/main.c',
  'cli/preload.c',
  'cli/program.c',
  'cli/say.c',
  'cli/summary.c',
  'cli/xvfb.c',
)

demo_sources = files(
  'demo/draw.c',
  'demo/font.c',
  'demo/main.c',
  'demo/scene.c',
  'demo/window.c',
  'demo/world.c',
)
