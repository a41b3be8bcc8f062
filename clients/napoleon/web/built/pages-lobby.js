import{ornament as F}from"./main.js";import{pilesOf as x}from"./board.js";import{svgElement as A}from"./main.js";import{layOut as C,TALL as D}from"./board.js";function T(e){let{card:o,places:t}=C(e,{width:1e3,height:540,label:14}),s="stock"in t?e.cards/2:e.cards-x(e,"foundation").length,a=Math.round(s/x(e,"row","reserve").length),n=Object.entries(t).flatMap(([p,{x:u,y:r,fan:g}])=>{let l=e.piles[p],v=l==="row"?a:l==="reserve"?a-1:1,[w,$]=g==="down"?[0,.42]:[g==="left"?-.42:.42,0];return Array.from({length:v},(i,h)=>A("rect",{class:l,x:u+w*h*o,y:r+$*h*o,width:o,height:o*D,rx:o/8}))}),f=Math.max(...n.map(p=>Number(p.getAttribute("y"))))+o*D;return A("svg",{class:"thumbnail",viewBox:`-40 ${f/2-310} 1080 620`,"aria-hidden":"true"},n)}import{hasSomethingToLose as G,suggestSaving as I}from"./main.js";import{askForDeal as J,dealPath as M,favouriteVariant as K}from"./main.js";import{offerLessons as Q}from"./main.js";import{gameList as V,line as y,progress as U,tag as c}from"./main.js";import{askForRace as q,ownRaces as X,ownRacesPanel as Y,raceList as Z}from"./main.js";import{onOwnRaceChange as ee}from"./main.js";import{ownGames as oe}from"./main.js";import{pilesOf as S}from"./board.js";import{count as b,isLive as W}from"./main.js";import{button as E,dotted as L,html as m,link as d,panel as P,render as te,when as O}from"./main.js";import{setTitle as se}from"./main.js";import{connection as N}from"./main.js";import{getVariants as ae}from"./main.js";import{showLive as ne}from"./pages-house.js";var re=4,le=3,ie=6;async function ce({root:e,signal:o}){se("Solitaire");let[t,s]=await Promise.all([ae(),K()]),[a,n]=[de(s),pe(t,s)],f=Q(()=>u.redraw()),p,u=await ne(o,async r=>{let{player:g}=N,[l,v,w,$=[]]=await Promise.all([r.optional(r.follow("lobby",{})),r.optional(r.get("daily")),g&&r.optional(r.get(`players/${g.id}`)),r.optional(r.read("own races",X))]);w&&G(w)&&(p??=I(r.redraw));let i=N.troubled,[h,...k]=i?await me():w?.resumable??[],R=(l?.races??[]).filter(({id:_})=>!$.some(j=>j.id===_)),z=(l?.games??[]).slice(0,ie),B=[O(k.length,()=>ge(i?k:k.slice(0,re),t)),O(!i&&R.length,()=>P("Open races",Z(R.slice(0,le),t,""),d("/races","All races"))),O(!i&&l,()=>P("Live games",V(z,t,"player","Nobody is playing just now."),d("/tv","Watch TV")))];te(m`${a}
        <div class="page lobby">
          <ul class="lines featured">
            ${h&&ue(h,t[h.variant])}
            ${i?H("/daily","Deal of the day"):v&&$e(v,t)}
            ${i?H("/match","Race now"):we(l?.online)}
            ${y("/puzzle","Puzzle","For a spare minute",c("Solve","open"))}
          </ul>
          ${O($.length,()=>m`<div class="wide">${Y($,t)}</div>`)}
          ${f()} ${p?.()} ${n}
          <div class="stack">${B}</div>
        </div>`,e)});ee(u.refresh,o),N.on("state",u.redraw,o)}var me=async()=>(await oe()).map(({id:e,view:o})=>({...o,id:e,ghost:!!o.ghost})).filter(({status:e})=>W(e)),de=e=>m`<div class="hero">
    <div class="page">
      <div>
        <h1>Plan the campaign. <br />Bring every card home.</h1>
        <p>Nine games of patience named for an emperor, where planning counts for more than luck.</p>
        <div class="actions">
          ${d(M(e.id,"winnable"),`Play ${e.name}`,"button gold")}
        </div>
      </div>
      <div class="fan">${["TD","AC","KH","QD","JS"].map(F)}</div>
    </div>
  </div>`,pe=(e,o)=>m`<section class="games">
    <h2>Choose a game</h2>
    <ul class="tiles">
      ${Object.values(e).map(he)}
    </ul>
    <div class="actions">
      ${d("/learn","How to play","button")} ${E("New race",()=>q(o.id))}
      ${E("Deal by number",()=>J(o.id))}
      ${d("/record","Open a record","button")}
    </div>
  </section>`;function he(e){let o=S(e,"cell").length,t=o?b(o,"cell"):S(e,"heap","stock").map(n=>`a ${e.piles[n]}`)[0],s=L([b(e.decks,"deck"),b(S(e,"row").length,"row"),t]),a=m`${T(e)}<strong>${e.name}</strong>${fe(e)}<small
      >${s}</small
    >`;return m`<li>${d(M(e.id,"winnable"),a)}</li>`}var fe=({guide:e})=>m`<span class="difficulty" title=${e.summary}
    ><span aria-hidden="true">${"●".repeat(e.difficulty).padEnd(3,"○")}</span> ${e.label}</span
  >`,ue=({id:e,mode:o,moves:t,home:s},{name:a,cards:n})=>y(`/game/${e}`,"Resume",L([a,o!=="casual"&&o,b(t,"move")]),U(s,n)),ge=(e,o)=>P("More games to resume",V(e,o,"variant"),d("/profile","All your games")),we=e=>y("/match","Race now",L(["A rated race",e&&`${e.toLocaleString("en")} online`]),c("Race","open")),H=(e,o)=>y(e,o,"Needs the server",null),$e=({dailies:e,featured:o},t)=>e.filter(({variant:s})=>s===o).map(({variant:s,total:a,par:n,you:f})=>y(`/daily/${s}`,"Deal of the day",L([t[s].name,n&&`par ${n}`,a&&b(a,"result")]),be(f)));function be(e){return e?W(e.status)?c("Resume","open"):e.voided?c("Voided"):e.held?c("Held"):c((e.status==="won"?"Won":e.moves?`${e.home} home`:"Played")+(e.rank?` · #${e.rank}`:""),e.status??""):c("Play","open")}export{ce as show};
