# These stand in for other people's code, so they declare nothing in headers.
helper_args = ['-Wno-missing-prototypes', '-U_FORTIFY_SOURCE']
helper = {'c_args': helper_args, 'dependencies': [threads, libdl], 'build_by_default': false}
self_bound = ['-Wl,-Bsymbolic-functions']

fake_gl = shared_library('fakegl', 'fake_gl.c', link_args: self_bound, kwargs: helper)
# The old kind of hash table, which the shim has to read too.
fake_gl2 = shared_library(
  'fakegl2',
  'fake_gl.c',
  c_args: helper_args + ['-DFAKE_GL_NAME="second-"'],
  link_args: self_bound + ['-Wl,--hash-style=sysv'],
  dependencies: libdl,
  build_by_default: false,
)

game_sources = ['game.c', 'arguments.c', 'limiters.c']
port_sources = ['port.c', 'port_beside.c', 'port_loops.c', 'port_render.c', 'channel.c', 'arguments.c']

helpers = [
  fake_gl,
  shared_library('plugin', 'linked.c', link_with: fake_gl, kwargs: helper),
  shared_library('plugin2', 'linked.c', link_with: fake_gl2, kwargs: helper),
  shared_library('overlay', 'overlay.c', link_args: self_bound, kwargs: helper),
  shared_library('overlay-unbound', 'overlay.c', kwargs: helper),
  shared_library('wrapper', 'wrapper.c', kwargs: helper),
  shared_library('peer-limiter', 'peer_limiter.c', kwargs: helper),
  shared_library('stamp', 'stamp.c', kwargs: helper),
  executable('game', game_sources, build_rpath: '$ORIGIN', kwargs: helper),
  executable('game-linked', game_sources, 'linked.c', link_with: fake_gl, kwargs: helper),
  executable('port', port_sources, 'port_screen_fake.c', link_with: fake_gl, kwargs: helper),
  executable('lookups', 'lookups.c', build_rpath: '$ORIGIN', kwargs: helper),
  executable('weak-gl', 'weak_gl.c', pie: true, kwargs: helper),
  executable('clocks', 'clocks.c', kwargs: helper),
  executable('waits', 'waits.c', kwargs: helper),
  executable('costs', 'costs.c', build_rpath: '$ORIGIN', kwargs: helper),
  shared_library('retro-core', 'retro_core.c', kwargs: helper),
  executable('tone', 'tone.c', kwargs: helper),
  executable('hazards', 'hazards.c', kwargs: helper),
  executable('stress', 'stress.c', build_rpath: '$ORIGIN', kwargs: helper),
  shared_library('fake-ntsync', 'fake_ntsync.c', kwargs: helper),
  executable(
    'steer',
    ['steer.c'] + common_sources,
    include_directories: src,
    dependencies: libm,
    build_by_default: false,
  ),
  executable(
    'engine-game',
    link_with: shared_library('engine', 'engine.c', link_with: fake_gl, kwargs: helper),
    link_args: '-Wl,--no-as-needed',
    build_by_default: false,
  ),
  shared_library('clock-lead', 'clock_lead.c', kwargs: helper),
  executable('vulkan-host', 'vulkan_host.c', kwargs: helper),
  executable('static', 'static.c', link_args: '-static', build_by_default: false),
]

foreach kind, flags : has_i386 ? {'i386': [], 'i386-time64': ['-D_TIME_BITS=64']} : {}
  helper32 = helper + {'c_args': helper_args + flags + ['-m32'], 'link_args': '-m32'}
  foreach name : ['clocks', 'waits']
    helpers += executable(name + '-' + kind, name + '.c', kwargs: helper32)
  endforeach
  if kind == 'i386'
    helpers += executable('tone-i386', 'tone.c', kwargs: helper32)
    helpers += executable('starter-i386', 'starter.c', kwargs: helper32)
    helpers += shared_library('fake-ntsync-i386', 'fake_ntsync.c', kwargs: helper32)
  endif
endforeach

if gl.found() and x11.found()
  helpers += executable(
    'workload',
    'workload.c',
    '../../src/demo/window.c',
    include_directories: src,
    dependencies: [gl, x11],
    build_by_default: false,
  )
  helpers += executable(
    'port-glx',
    port_sources + ['port_screen_glx.c', '../../src/demo/window.c'],
    include_directories: src,
    c_args: helper_args,
    dependencies: [gl, x11, threads],
    build_by_default: false,
  )
  helpers += executable(
    'ticker',
    ['ticker.c', 'channel.c', 'arguments.c', 'seeds.c', 'limiters.c', '../../src/demo/window.c'],
    include_directories: src,
    c_args: helper_args,
    dependencies: [gl, x11, libm, threads],
    build_by_default: false,
  )
  helpers += executable(
    'hopper',
    ['hopper.c', 'arguments.c', '../../src/demo/window.c'],
    include_directories: src,
    c_args: helper_args,
    dependencies: [gl, x11, dependency('xi'), libm],
    build_by_default: false,
  )
  helpers += executable(
    'slow-worker',
    ['slow_worker.c', 'arguments.c', '../../src/demo/window.c'],
    include_directories: src,
    c_args: helper_args,
    dependencies: [gl, x11, libm, threads],
    build_by_default: false,
  )
  helpers += executable(
    'gl-state',
    'gl_state.c',
    dependencies: [dependency('egl'), x11],
    build_by_default: false,
  )
endif

vulkan = x11.found() ? dependency('vulkan', required: get_option('tests')) : x11
if vulkan.found()
  helpers += executable(
    'vulkan-game',
    ['vulkan_game.c', 'arguments.c'],
    c_args: helper_args,
    dependencies: [vulkan, x11, libm],
    build_by_default: false,
  )
endif

if add_languages('cpp', native: false, required: get_option('tests'))
  cxx_helper = {'dependencies': threads, 'build_by_default': false}
  fake_audio = shared_library('openal-fake', 'cxx_waits.cpp', cpp_args: '-DAUDIO_LIBRARY', kwargs: cxx_helper)
  helpers += executable('cxx-waits', 'cxx_waits.cpp', link_with: fake_audio, kwargs: cxx_helper)
endif
