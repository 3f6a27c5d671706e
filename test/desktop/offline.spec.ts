import { once } from 'node:events'
import { createServer } from 'node:http'
import type { AddressInfo } from 'node:net'
import { expect } from '@playwright/test'
import { toyText } from '../support/toys'
import { cli, test } from './app'

test('the app makes no request, and its page can make none', async ({ folder, write, launch }) => {
  // Whatever Chromium asks of the network, such as a spellchecker's dictionary, comes to this proxy instead.
  const requests: string[] = []
  const proxy = createServer((request, response) => response.end(String(requests.push(request.url!))))
  proxy.on('connect', (request, socket) => socket.end(String(requests.push(request.url!))))
  await once(proxy.listen(0, '127.0.0.1').unref(), 'listening')
  const address = `http://127.0.0.1:${(proxy.address() as AddressInfo).port}`

  write('river.txt', toyText(50))
  cli(folder, 'new river.tagwright river.txt')
  const flags = [`--proxy-server=${address}`, '--proxy-bypass-list=<-loopback>']
  const { app, page, faults, goTo } = await launch(...flags, `${folder}/river.tagwright`)
  await page.getByLabel('Find a word or phrase').pressSequentially('mispeled wurds ')
  for (const view of ['Annotate', 'Search', 'Export', 'States', 'Knowledge', 'Experiments']) await goTo(view)

  await expect(page.evaluate((url) => fetch(url), `${address}/page`)).rejects.toThrow(/Failed to fetch/)
  await expect(app.evaluate(({ net }, url) => net.fetch(url), `${address}/session`)).rejects.toThrow(/BLOCKED/)
  expect(requests).toEqual([])

  // A session without the app's restrictions shows that the proxy does hear of requests.
  await app.evaluate(({ session }, url) => session.fromPartition('free').fetch(url), `${address}/free`)
  expect(requests).toContain(`${address}/free`)

  expect(faults.filter((fault) => !/Content Security Policy/.test(fault))).toEqual([])
  faults.length = 0
})
