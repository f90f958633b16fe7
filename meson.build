project(
  'tickwarp',
  'c',
  version: '0.1.0',
  license: 'MIT',
  meson_version: '>=0.61',
  default_options: ['c_std=c11', 'warning_level=2', 'buildtype=debugoptimized'],
)

cc = meson.get_compiler('c')
add_project_arguments(
  '-D_GNU_SOURCE',
  '-Wformat=2',
  '-Wmissing-prototypes',
  '-Wshadow',
  '-Wstrict-prototypes',
  '-Wundef',
  '-Wno-format-nonliteral',
  '-Wno-unused-parameter',
  language: 'c',
)

foreach header : ['GL/glx.h', 'EGL/egl.h']
  if not cc.has_header(header)
    error(header, 'is missing. scripts/install-packages installs it on Debian and Ubuntu.')
  endif
endforeach

src = include_directories('src')
threads = dependency('threads')
libdl = cc.find_library('dl', required: false)
libm = cc.find_library('m')
subdir('src')

# The way from the command to the shim is relative, so an installed tree can be moved.
bindir = get_option('prefix') / get_option('bindir')
libdir = get_option('prefix') / get_option('libdir')
bindir_to_libdir = run_command(
  'realpath', '-ms', '--relative-to', bindir, libdir,
  check: true,
).stdout().strip()
config = configuration_data()
config.set_quoted('TICKWARP_VERSION', meson.project_version())
config.set_quoted('TICKWARP_BINDIR', bindir)
config.set_quoted('TICKWARP_BINDIR_TO_LIBDIR', bindir_to_libdir)
configure_file(output: 'config.h', configuration: config)

oldest_glibc = {'x86_64': 'GLIBC_2.2.5', 'x86': 'GLIBC_2.0'}
shim_args = []
if host_machine.cpu_family() in oldest_glibc
  shim_args += '-DOLD_COND_VERSION="@0@"'.format(oldest_glibc[host_machine.cpu_family()])
endif
# Before glibc 2.34 the timers that the shim forwards to are in a library of their own.
librt = cc.has_function('timer_create') ? [] : ['-Wl,--no-as-needed', '-lrt']
versions = configure_file(
  input: 'src/shim/versions.map.in',
  output: 'versions.map',
  configuration: {'OLDEST': oldest_glibc.get(host_machine.cpu_family(), 'GLIBC_2.17')},
)

# Fortified headers would redefine the very functions that the libraries export.
plain_libc = ['-U_FORTIFY_SOURCE', '-U_FILE_OFFSET_BITS', '-U_TIME_BITS']

# All four are defined here so that they lie side by side in the build tree.
shim = shared_library(
  'tickwarp',
  core_sources + os_sources + shim_sources,
  include_directories: src,
  c_args: shim_args + plain_libc + ['-ffunction-sections'],
  link_args: librt + [
    '-Wl,--version-script=' + meson.current_build_dir() / 'versions.map',
    '-Wl,-Bsymbolic-functions',
    '-Wl,-z,nodelete',
    '-Wl,--gc-sections',
  ],
  link_depends: versions,
  gnu_symbol_visibility: 'hidden',
  dependencies: [threads, libdl],
  override_options: ['b_lto=false'],
  install: true,
)

entropy = shared_library(
  'tickwarp-entropy',
  entropy_sources + files('src/core/text.c', 'src/os/objects.c'),
  include_directories: src,
  c_args: plain_libc,
  gnu_symbol_visibility: 'hidden',
  dependencies: [threads, libdl],
  install: true,
)

launcher = executable(
  'tickwarp',
  core_sources + evidence_sources + os_sources + cli_sources,
  include_directories: src,
  dependencies: [
    libm,
    dependency('libcjson', include_type: 'system'),
    dependency('libpng', version: '>=1.6.22', include_type: 'system'),
  ],
  install: true,
)

gl = dependency('gl', required: get_option('demo'))
x11 = dependency('x11', required: get_option('demo'))
demo = []
if gl.found() and x11.found()
  demo = executable(
    'tickwarp-demo',
    demo_sources,
    include_directories: src,
    dependencies: [gl, x11, libm, threads],
    install: true,
  )
endif

subdir('tests')
