# Each of these is laid out in the build tree as well as installed, so that both work alike.
layers = 'vulkan/implicit_layer.d'
builds = [{'name': 'tickwarp', 'bits': cc.sizeof('void *') * 8, 'built': '.', 'dir': libdir}]
platforms = {}
if has_i386
  builds += {'name': 'tickwarp-i386', 'bits': 32, 'built': 'src/i386', 'dir': libdir32}
  # What the loader puts for $PLATFORM, in a process of either kind.
  platforms = {'x86_64': builds[0], 'haswell': builds[0], 'xeon_phi': builds[0], 'i686': builds[1]}
endif

build_root = meson.project_build_root()
run_command('rm', '-rf', build_root / 'share', build_root / platforms_dir, check: true)
run_command('mkdir', '-p', build_root / 'share' / layers, check: true)
foreach build : builds
  to_library = run_command(relative, datadir / layers, build['dir'], check: true).stdout().strip()
  configure_file(
    input: 'layer.json.in',
    output: build['name'] + '.json',
    configuration: {'BITS': build['bits'], 'LIBRARY': to_library / 'libtickwarp.so'},
    install_dir: datadir / layers,
  )
  in_tree = configure_file(
    input: 'layer.json.in',
    output: build['name'] + '-built.json',
    configuration: {'BITS': build['bits'], 'LIBRARY': '../../..' / build['built'] / 'libtickwarp.so'},
  )
  run_command(
    'cp', meson.current_build_dir() / build['name'] + '-built.json',
    build_root / 'share' / layers / build['name'] + '.json',
    check: true,
  )
endforeach

foreach platform, build : platforms
  links = libdir / platforms_dir / platform
  to_library = run_command(relative, links, build['dir'], check: true).stdout().strip()
  run_command('mkdir', '-p', build_root / platforms_dir / platform, check: true)
  foreach library : ['libtickwarp.so', 'libtickwarp-entropy.so']
    install_symlink(library, install_dir: links, pointing_to: to_library / library)
    run_command(
      'ln', '-s', '../..' / build['built'] / library, build_root / platforms_dir / platform,
      check: true,
    )
  endforeach
endforeach

install_data('completions/tickwarp', install_dir: datadir / 'bash-completion/completions')
install_data('completions/_tickwarp', install_dir: datadir / 'zsh/site-functions')
install_data('completions/tickwarp.fish', install_dir: datadir / 'fish/vendor_completions.d')

scdoc = find_program('scdoc', native: true, required: get_option('man'))
foreach page : scdoc.found() ? ['tickwarp.1', 'tickwarp-ctl.1', 'tickwarp-probe.1', 'tickwarp-replay.1', 'tickwarp-report.1', 'tickwarp-demo.6'] : []
  custom_target(
    page,
    input: 'man' / page + '.scd',
    output: page,
    command: scdoc,
    feed: true,
    capture: true,
    install: true,
    install_dir: get_option('mandir') / 'man' + page.split('.')[1],
  )
endforeach
