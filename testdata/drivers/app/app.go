package app

import "fixtures.test/drivers/service"

type App struct{ service *service.Service }

func Online() *App  { return &App{service.New()} }
func Offline() *App { return &App{service.InMemory()} }

func (a *App) Order() error { return a.service.Order() }
