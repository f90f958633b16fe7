# With -Dfuzz the harnesses are libFuzzer's. Otherwise they are tests, under the sanitizers.
fuzzes = get_option('fuzz')
if not get_option('command') or 'sanitized' not in get_variable('flavours', {})
  subdir_done()
endif

checked_command = static_library(
  'checked-command',
  cli_sources,
  include_directories: src,
  c_args: sanitize + (fuzzes ? [] : ['-O0']),
  dependencies: cli_libraries,
  build_by_default: false,
)
seeds = {
  'log': ['afterburner.csv', 'column.txt', 'fraps.csv', 'mangohud.csv', 'presentmon.csv', 'table.csv', 'tickwarp.csv', 'windows.csv'],
  'options': ['orders.txt', 'overrides.txt', 'variables.txt'],
  'profile': ['tickwarp.ini'],
  'script': ['recorded.txt', 'typed.txt'],
}
foreach name, names : seeds
  program = executable(
    'fuzz-' + name,
    ['fuzz_' + name + '.c'] + (fuzzes ? [] : ['mutator.c']),
    include_directories: src,
    c_args: sanitize,
    link_args: sanitize + (fuzzes ? ['-fsanitize=fuzzer'] : []),
    link_with: [checked_command, checked_logic],
    dependencies: cli_libraries,
    build_by_default: false,
  )
  arguments = [(5000 / names.length()).to_string()]
  foreach seed : names
    arguments += files('seeds' / name / seed)
  endforeach
  if not fuzzes
    test('mutated-' + name, program, args: arguments, suite: 'unit', timeout: 120)
  endif
endforeach
