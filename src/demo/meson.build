demo_sources = files(
  'draw.c',
  'font.c',
  'jump.c',
  'jump_view.c',
  'limiter.c',
  'main.c',
  'renderer.c',
  'scene.c',
  'window.c',
  'world.c',
)
