sanitize = ['-fsanitize=address,undefined,float-cast-overflow', '-fno-sanitize-recover=all']
sanitize += get_option('fuzz') ? ['-fsanitize=fuzzer-no-link'] : []
flavours = {'plain': []}
if cc.links('int main(void) { return 0; }', args: sanitize, name: 'ASan and UBSan')
  flavours += {'sanitized': sanitize}
elif get_option('tests').enabled()
  error('the tests need a compiler with AddressSanitizer and UBSan')
endif

units = [
  'election',
  'estimate',
  'even',
  'evidence',
  'figures',
  'film',
  'gate',
  'hold_place',
  'holdup',
  'limiter',
  'lockstep',
  'logrow',
  'nudge',
  'options',
  'overrides',
  'pacer',
  'parting',
  'pinning',
  'pixels',
  'stats',
  'stepper',
  'tape',
  'timeline',
  'probe_clock',
  'probe_lift',
  'spin',
  'verdict',
  'watch',
  'wine',
  'world',
]
wine_logic = files(
  '../../src/shim/host/wine_stack.c',
  '../../src/shim/wine/history.c',
  '../../src/shim/wine/timers.c',
)
sound_logic = files('../../src/shim/audio/pcm.c', '../../src/shim/audio/tape.c')
demo_logic = files('../../src/demo/jump.c', '../../src/demo/world.c')
foreach flavour, flags : flavours
  logic = static_library(
    'logic-' + flavour,
    common_sources + analysis_sources + wine_logic + sound_logic + demo_logic + files('../../src/shim/log/row.c', '../../src/shim/vulkan/pixels.c'),
    include_directories: src,
    c_args: flags,
    build_by_default: false,
  )
  checked_logic = logic # the last, for the harnesses
  foreach name : units
    program = executable(
      name + '-' + flavour,
      'test_' + name + '.c',
      include_directories: src,
      c_args: flags,
      link_args: flags,
      link_with: logic,
      dependencies: [cmocka, threads, libm],
      build_by_default: false,
    )
    test(name + '-' + flavour, program, suite: 'unit', protocol: 'tap', timeout: 120)
  endforeach
endforeach
