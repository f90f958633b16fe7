demo_sources = files(
  'draw.c',
  'font.c',
  'limiter.c',
  'main.c',
  'renderer.c',
  'scene.c',
  'window.c',
  'world.c',
)
