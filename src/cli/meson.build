if not get_option('command')
  subdir_done()
endif

cli_libraries = [libm, threads, dependency('libpng', version: '>=1.6.22', include_type: 'system')]
foreach name : ['libcjson', 'inih', 'xcb', 'xcb-randr', 'xcb-res', 'xcb-xinput', 'xkbcommon', 'wayland-client']
  cli_libraries += dependency(name, include_type: 'system')
endforeach

# All but main.c, so that the fuzzers can link them too.
cli_sources = files(
  'child.c',
  'commands.c',
  'demo.c',
  'demo_meter.c',
  'doctor.c',
  'flags.c',
  'games.c',
  'help.c',
  'interrupt.c',
  'launch.c',
  'preload.c',
  'probe/family.c',
  'probe/live.c',
  'probe/medley.c',
  'probe/output_html.c',
  'probe/output_json.c',
  'probe/output_text.c',
  'probe/probe.c',
  'probe/progress.c',
  'probe/rebirth.c',
  'probe/result.c',
  'probe/runner.c',
  'probe/scout.c',
  'probe/script.c',
  'probe/settings.c',
  'probe/study.c',
  'probe/words.c',
  'profile/choice.c',
  'profile/follower.c',
  'profile/names.c',
  'profile/profile.c',
  'profile/save.c',
  'program.c',
  'steer/ctl.c',
  'steer/history.c',
  'steer/obey.c',
  'steer/orders.c',
  'steer/remote.c',
  'steer/status.c',
  'steer/terminal.c',
  'steer/top.c',
  'steer/top_screen.c',
  'summary.c',
  'util/args.c',
  'util/chart.c',
  'util/html.c',
  'util/json.c',
  'util/say.c',
  'util/utf8.c',
  'values.c',
  'watch/chord.c',
  'watch/desktop.c',
  'watch/hotkeys.c',
  'watch/keyboard.c',
  'watch/monitor.c',
  'watch/watch.c',
  'watch/wayland.c',
  'witness.c',
  'xvfb.c',
)
subdir('logs')
subdir('report')
