import { expect, test } from 'vitest'
import { sandbox } from '../support/sandbox'

test('re-tokenise, review, replace, copy and undo', () => {
  const box = sandbox({
    'a.txt': "Nami 'ina tola\nSee fig. Two",
    'b.txt': "Nami 'ina tola\nSee fig. Three",
    'labels.csv': 'sentence,position,tag\n1,3,NOUN\n1,4,VERB\n',
  })
  box.succeed('new p.tagwright a.txt --sentence-per-line')
  box.succeed('label p.tagwright labels.csv')
  expect(box.cli("retokenise p.tagwright --letters ' --abbreviations fig").stderr).toMatch(
    /2 words fewer[^]*1 item under review/,
  )
  expect(box.succeed('review p.tagwright')).toMatch(/^displaced,[^,]*,ina,NOUN,a.txt,1,2,Nami,'ina,/m)
  box.succeed('review p.tagwright --take')
  expect(box.cli('replace p.tagwright c.txt b.txt')).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('1 a.txt'),
  })
  box.succeed('replace p.tagwright 1 b.txt')
  box.succeed('copy p.tagwright q.tagwright')
  expect(box.succeed('export q.tagwright --to inline')).toBe("Nami/_ 'ina/NOUN tola/VERB\nSee/_ fig./_ Three/_\n")
  expect(box.cli('undo q.tagwright').stderr).toBe('Undone: Replace a.txt\n')
})

test('a run is deleted, and the project is compacted only when that is confirmed', () => {
  const box = sandbox({ 'a.txt': 'The heron crossed the river.' })
  box.succeed('new p.tagwright a.txt')
  for (const states of [2, 3]) box.succeed(`train p.tagwright --states ${states}`)
  expect(box.succeed('runs p.tagwright --delete 2')).toBe('Run 1: guided, 2 states, no knowledge, seed 1 (active)\n')
  const before = box.bytes('p.tagwright')
  expect(box.cli('compact p.tagwright')).toMatchObject({ status: 1, stderr: expect.stringContaining('--yes') })
  expect(box.bytes('p.tagwright').equals(before)).toBe(true)
  box.succeed('compact p.tagwright --yes')
  expect(box.cli('undo p.tagwright').stderr).toBe('Nothing to undo.\n')
})
