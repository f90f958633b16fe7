function love.conf(settings)
  settings.window.width = 64
  settings.window.height = 64
end
